import { expect } from 'vitest';
import { button, choose, expectText, giveName, SAMPLE_HEADINGS, writeTable } from '../browser/steps.ts';

/** As a new lab does, in a page that shows the first screen: one export, from its folder to a draft. */
export async function takeOneFileThrough(page, folder, chooseFolder) {
  writeTable(folder, 'run.csv', [SAMPLE_HEADINGS, 'LAB-1,Pb,0.213,ppm', 'LAB-1,Cd,0.05,ppm']);
  const main = page.getByRole('main');

  await button(page, /Use the embedded LIMS/).click();
  await chooseFolder();
  await page.getByLabel('The sample itself').check();
  await button(page, 'Confirm and add').click();
  await giveName(page, 'Analyst A');
  await choose(page, page.getByRole('combobox', { name: 'Type of sample' }), /Flower - Cured/);
  await page.getByLabel('Strain of LAB-1').fill('Test strain');
  await page.keyboard.press('Enter');

  await expectText(main, 'The first draft is in the LIMS');
  expect(await main.getByRole('row', { name: /Lead/ }).innerText()).toContain('213 ppb');
}
