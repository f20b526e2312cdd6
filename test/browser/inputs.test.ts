import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parsePrepSheet } from '../../main/formats/prep-sheet/prep-sheet.ts';
import { expectAccessible } from '../support/axe.ts';
import { openBrowser } from '../support/browser.ts';
import { limsUser } from '../support/lims.ts';
import {
  button,
  choose,
  expectText,
  giveReason,
  goTo,
  openLab,
  SAMPLE_HEADINGS,
  signIn,
  writeTable,
} from './steps.ts';

test('a prep sheet is imported and a row withdrawn, and moisture is typed by keyboard', async (context) => {
  const page = await openBrowser(context);
  const { lims, folder } = await openLab(page, { basis: 'vial' });
  const user = limsUser(lims.url, lims.key);
  const order = async () => (await user.order({ tests: ['Cannabinoids', 'Moisture'] })).id;
  const [first, second] = [await order(), await order()];
  const main = page.getByRole('main');
  writeTable(folder, 'run.csv', [SAMPLE_HEADINGS, `${first},THCA,50,ug/mL`]);
  await signIn(page, 'Analyst A');
  await button(page, 'Sync now').click();

  await goTo(page, 'Prep');
  const [template] = await Promise.all([page.waitForEvent('download'), button(main, 'Template').click()]);
  expect(parsePrepSheet(readFileSync(await template.path())).status).toBe('prep');

  const rows = [
    'Sample;Mass (mg);Volume (mL);Dilution',
    `${first};200,0;40;20`,
    `${second};2O5;40;20`,
    'LATER-1;198,4;40;20',
  ];
  await main.locator('input[type=file]').setInputFiles({
    name: 'weights.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(`${rows.join('\r\n')}\r\n`),
  });
  const dialog = page.getByRole('dialog');
  await expectText(dialog, '"2O5" in cell B3');
  expect(await button(dialog, 'Import 3 rows').isDisabled()).toBe(true);
  await choose(page, dialog.getByRole('combobox', { name: 'Prepared for' }), 'Cannabinoids');
  await page.keyboard.press('Tab');
  await button(dialog, 'Import 3 rows').click();
  // 50 µg/mL × 40 mL × 20 ÷ 0.2 g is 200,000 µg/g.
  await expect.poll(() => lims.potencyOf(first)).toEqual({ thca: 20 });
  await expectText(main, '1 with no sample');

  await main.getByRole('link', { name: 'weights.csv' }).click();
  await main.getByLabel(`Select ${second}`).check();
  await button(main, 'Withdraw…').click();
  await giveReason(page, 'Weighed again', 'Withdraw');
  await expectText(main.getByRole('row', { name: second }), 'Withdrawn');
  await expectAccessible(page);

  await goTo(page, 'Type results');
  await choose(page, main.getByRole('combobox', { name: 'Test' }), 'Moisture');
  await main.getByLabel('Sample ID, row 1').waitFor();
  await page.keyboard.type(`${first}\n11,2\nNO-SUCH-ID\n9.x\n`);
  await expectText(main, 'No sample has this ID.');
  await page.keyboard.press('Control+Enter');
  await expectText(main, '1 row to put right');
  await expectAccessible(page);
  await page.reload();
  await expectText(main, 'No sample has this ID.');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.type(`${second}\n9.75`);
  await page.keyboard.press('Control+Enter');
  await expect.poll(() => user.draft(second)).toEqual({ moisture: { percent_moisture: 9.75 } });
  await expect
    .poll(() => user.draft(first))
    .toEqual({ cannabinoids: { thca: 20 }, moisture: { percent_moisture: 11.2 } });
  expect(await main.getByLabel('Sample ID, row 1').inputValue()).toBe('');

  await goTo(page, 'Settings');
  const card = page.getByRole('group', { name: 'Moisture (typed)' });
  await card.getByRole('link', { name: 'Edit' }).click();
  await choose(
    page,
    page.getByRole('combobox', { name: 'Send a result as a draft' }),
    'After one person approves',
  );
  await button(page, 'Save instrument').click();
  await expectText(card, 'after one person approves');
});
