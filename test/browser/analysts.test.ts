import { expect, test } from 'vitest';
import { expectAccessible } from '../support/axe.ts';
import { PINS } from '../support/bench.ts';
import { openBrowser } from '../support/browser.ts';
import {
  button,
  expectText,
  giveName,
  givePin,
  goToHeld,
  openLab,
  openResult,
  SAMPLE_HEADINGS,
  writeTable,
} from './steps.ts';

const [A, B, C] = Object.keys(PINS);

async function addAnalyst(page, name) {
  await button(page, 'Add an analyst…').click();
  await page.getByLabel('Analyst’s name').fill(name);
  await page.getByLabel('New PIN').fill(PINS[name]);
  await page.getByLabel('Repeat it').fill(PINS[name]);
  await button(page, 'Add').click();
}

test('a lab sets up its analysts, and the page asks for each PIN that the engine wants', async (context) => {
  // The engine asks for a PIN with 428, and refuses a wrong one with 400.
  const page = await openBrowser(context, { expectedErrors: [/status of (400|428)/] });
  const { lims, folder } = await openLab(page, { basis: 'sample', release: 'two-person' });
  const row = (name) => page.getByRole('row', { name });
  writeTable(folder, 'run.csv', [SAMPLE_HEADINGS, `${lims.sampleIds[0]},THCA,17.5,%`]);
  await button(openResult(page), 'Approve').click();
  await button(page, 'Set up analysts').click();

  await addAnalyst(page, A);
  await page.getByLabel('Your name').press('Escape');
  await page.getByLabel('Your name').waitFor({ state: 'detached' });
  expect(await page.getByLabel('Analyst’s name').inputValue()).toBe(A);
  await button(page, 'Add').click();
  await giveName(page, A);
  await expectText(row(A), 'Has a PIN');

  await addAnalyst(page, B);
  await expectText(await givePin(page, 'Enter your PIN', A, '1111'), "That is not Analyst A's PIN.");
  await givePin(page, 'Enter your PIN', A);
  await expectText(row(B), 'Has a PIN');

  await addAnalyst(page, C);
  await givePin(page, 'Agree to this change', A);
  await expectText(page.getByRole('dialog', { name: 'A second analyst' }), 'Add Analyst C, with a PIN');
  await givePin(page, 'A second analyst must agree', B);
  await expectText(row(C), 'set by Analyst A');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await expectAccessible(page);

  await goToHeld(page);
  await button(openResult(page), 'Approve').click();
  await page.keyboard.type(`${PINS[A]}\n`);
  await expectText(openResult(page), 'Analyst A has approved it');

  await button(page, /Switch analyst/).click();
  await button(page, B).click();
  await page.keyboard.type(PINS[B]);
  await page.keyboard.press('Enter');
  await button(page, /Analyst B\s*Switch analyst/).click();
  await button(page, 'Sign Analyst B out').click();
  await button(page, /No analyst\s*Enter your name/).waitFor();
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(PINS[B]);
});
