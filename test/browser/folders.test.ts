import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectAccessible } from '../support/axe.ts';
import { openBrowser } from '../support/browser.ts';
import { button, expectText, goTo, openLab, SAMPLE_HEADINGS, signIn, writeTable } from './steps.ts';

test('a junk file is dismissed, a wider pattern is previewed, and a lost folder shows', async (context) => {
  const page = await openBrowser(context);
  const { folder } = await openLab(page, { basis: 'sample', include: ['*.txt'] });
  const main = page.getByRole('main');
  writeTable(folder, 'history.csv', [SAMPLE_HEADINGS, 'OLD-1,THCA,20,%']);
  writeTable(folder, 'notes.txt', ['Order more vials']);
  symlinkSync(join(folder, 'gone'), join(folder, 'share'), 'junction');
  await signIn(page, 'Analyst A');

  await goTo(page, 'Files');
  await button(main, 'Dismiss').click();
  await expectText(main.getByRole('row', { name: /notes.txt/ }), 'Dismissed');

  await goTo(page, 'Settings');
  const card = page.getByRole('group', { name: 'HPLC 1' });
  await expectText(card, '1 file ignored');
  await card.getByRole('link', { name: 'Edit' }).click();
  await page.getByRole('combobox', { name: 'Only files named' }).fill('*.csv');
  await page.keyboard.press('Enter');
  await page.getByLabel('Always poll this folder').check();
  const preview = page.getByRole('region', { name: 'Already in this folder' });
  await expectText(preview, 'Samples: OLD-1');
  await expectText(preview, 'share: It cannot be read');
  await expectAccessible(page);
  await preview.getByLabel('Leave them all out').check();
  await button(page, 'Save instrument').click();
  await expectText(card, 'Polled');

  await card.getByRole('link', { name: 'Edit' }).click();
  await page.getByLabel('Ignore files older than').fill('30');
  await expectText(preview, 'No files to read yet');

  await goTo(page, 'Settings');
  renameSync(folder, `${folder}-away`);
  await button(page, 'Sync now').click();
  await expectText(card, 'Last good scan');
  expect(await card.innerText()).toContain('it was not found');
});

test('settings that Notepad saved keep their µ, and the form can undo what they say is included', async (context) => {
  const page = await openBrowser(context);
  const { folder, bridge } = await openLab(page, { basis: 'sample' });
  const instrument = { name: 'HPLC 1', folder, category: 'cannabinoids', basis: 'sample' };
  const text = JSON.stringify({ instruments: [{ ...instrument, unit: 'µg/g', applied: ['dilution'] }] });
  const saved = async () => (await bridge.ui.settings.get()).instruments[0].settings;
  await signIn(page, 'Analyst A');

  await goTo(page, 'Settings');
  await page.getByText('Import and export').click();
  await page
    .getByRole('main')
    .locator('input[type=file]')
    .setInputFiles({ name: 'bench.json', mimeType: 'application/json', buffer: Buffer.from(text, 'latin1') });
  await button(page.getByRole('dialog'), 'Import').click();
  await expect.poll(saved).toMatchObject({ unit: 'µg/g', applied: ['dilution'] });

  await goTo(page, 'Settings');
  await page.getByRole('link', { name: 'Edit' }).click();
  await button(page, 'Advanced').click();
  await page.getByLabel('Say which factors').uncheck();
  await button(page, 'Save instrument').click();
  await expect.poll(saved).not.toHaveProperty('applied');
});
