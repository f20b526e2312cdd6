import { expect, test } from 'vitest';
import { expectAccessible } from '../support/axe.ts';
import { startBench, startLims } from '../support/bench.ts';
import { openBrowser } from '../support/browser.ts';
import { button, CALM, choose, expectText, giveReason, goTo, openResult, signIn } from './steps.ts';

const METHOD = {
  category: 'cannabinoids',
  release: 'review',
  basis: 'vial',
  volume: 10,
  dilution: 1,
  qc: { criteria: { '*': { ccvAmount: '10' } } },
};

test('a run is cleared and approved as a whole, and a clean one in three keys', {
  timeout: 120_000,
}, async (context) => {
  const page = await openBrowser(context);
  const lims = await startLims();
  const bench = await startBench(lims, CALM);
  const hplc = await bench.addInstrument('HPLC', METHOD);
  const ids = [];
  while (ids.length < 23) ids.push((await lims.order()).id);
  const [held, clean] = [ids.slice(0, 3), ids.slice(3)];
  const grid = page.getByRole('grid', { name: 'Samples by analytes' });
  const card = (name) => page.getByRole('region', { name, exact: true });
  const dialog = page.getByRole('dialog');
  const press = (key) => page.keyboard.press(key);
  const untilFocused = (locator) =>
    expect.poll(() => locator.evaluate((one) => one.matches(':focus'))).toBe(true);

  const injection = (name, thca, other) => [`${name},THCA,${thca},µg/mL`, `${name},Peak 7,${other},µg/mL`];
  hplc.write('held.csv', [
    ...held.flatMap((id, index) => injection(id, 50 + index, 4)),
    ...injection('CCV', 7.5, 10),
  ]);
  await page.goto(bench.url);
  await signIn(page, 'Analyst A');
  await goTo(page, 'Review');
  await page.getByRole('link', { name: 'held.csv' }).click();

  await choose(page, page.getByRole('combobox', { name: 'Compound for Peak 7' }), 'CBG');
  await button(card('Unknown analyte'), 'Map').click();
  await card('Unknown analyte').waitFor({ state: 'detached' });

  await page.getByLabel(`Sample mass (g) of ${held[0]}`).focus();
  await page.keyboard.type('0.5\n0.25\n0,2\n\n');
  await expectText(card('Prep needed').getByRole('alert'), `Sample mass (g) of ${held[2]}`);
  await expectAccessible(page);
  await page.getByLabel(`Sample mass (g) of ${held[2]}`).fill('0.2');
  await button(card('Prep needed'), 'Save 3 of 3').click();
  await expectText(card('Progress'), 'Saved the numbers of 3 results.');

  await expectText(card('QC'), 'THCa: 75%, outside 80–120%');
  await button(card('QC failed'), 'Accept for 3…').click();
  await giveReason(page, 'The check standard had expired', 'Accept');
  await expectText(card('Progress'), 'Accepted it for 3 results.');
  await expectText(grid, 'To approve');

  await untilFocused(grid);
  await press('ArrowDown');
  await press('ArrowRight');
  // 51 µg/mL × 10 mL ÷ 0.25 g is 2040 µg/g.
  await expectText(card('Active cell'), `${held[1]} · THCa · 0.204 % · Its QC did not pass · Overridden`);
  await press('s');
  await expectText(dialog.locator('mark'), '51');
  await expectText(dialog, 'at C4');
  await press('Escape');
  await untilFocused(grid);
  await press('b');
  await expectText(dialog.getByRole('row', { name: 'THCA' }), '0.204');
  await press('Escape');
  await untilFocused(grid);
  await press('Enter');
  await expectText(openResult(page), 'Accepted by Analyst A: The check standard had expired');
  await press('Escape');
  await untilFocused(grid);

  await press('Control+a');
  await press('a');
  expect(await button(dialog, 'Approve 0').isDisabled()).toBe(true);
  await expectText(dialog, 'Accepted by Analyst A: The check standard had expired');
  await dialog.getByRole('checkbox').check();
  const last = await bench.result({ sample: expect.objectContaining({ id: held[2] }) });
  await bench.decide(last, { kind: 'enter-prep', injectionId: last.injections[0].id, prep: { mass: '0.4' } });
  await button(dialog, 'Approve 3').click();
  await expectText(card('Progress'), `Skipped ${held[2]}. This result has changed since it was shown.`);
  await expect.poll(() => lims.draft(held[1])).toEqual({ cannabinoids: { thca: 0.204, cbg: 0.016 } });
  expect(await lims.draft(held[2])).toEqual({});

  await untilFocused(grid);
  await press('r');
  await expectText(dialog, `Any values that were sent for ${held[1]} are taken out`);
  await giveReason(page, 'Wrong vial', 'Reject 1');
  await expect.poll(() => lims.draft(held[1])).toEqual({});

  const weighed = clean.map((id, index) => `${id},THCA,${100 + index},µg/mL,0.1`);
  hplc.write('clean.csv', [...weighed, 'CCV,THCA,10,µg/mL,'], 'Sample,Analyte,Result,Unit,Mass (g)');
  await expect.poll(async () => (await bench.ui.runs.list({})).total).toBe(2);
  await goTo(page, 'Review');
  const newest = page.getByRole('link', { name: 'clean.csv' });
  await untilFocused(newest);

  await press('Enter');
  await untilFocused(grid);
  await press('a');
  await untilFocused(button(dialog, 'Approve 20'));
  await press('Enter');
  await expectText(card('Progress'), 'Approved 20 results.');
  for (const [index, id] of clean.entries())
    await expect.poll(() => lims.draft(id)).toEqual({ cannabinoids: { thca: (100 + index) / 100 } });
});
