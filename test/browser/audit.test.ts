import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { read, utils } from 'xlsx';
import { editByHand, makeTrail, numberedEntries } from '../audit/trail.ts';
import { expectAccessible } from '../support/axe.ts';
import { startEngine } from '../support/bench.ts';
import { openBrowser } from '../support/browser.ts';
import { tempDir } from '../support/temp.ts';
import { button, CALM, choose, expectText, goTo } from './steps.ts';

test('the trail is paged, searched, read, exported and verified', async (context) => {
  const page = await openBrowser(context);
  const { dataDir } = makeTrail(numberedEntries(60));
  const { ui, url } = await startEngine(dataDir, CALM);
  const settings = { name: 'HPLC 1', folder: tempDir(), category: 'cannabinoids', basis: 'sample' };
  const added = await ui.settings.saveInstrument({ analyst: 'Analyst A', settings });
  await page.goto(url);
  await goTo(page, 'Audit');
  const main = page.getByRole('main');
  const entries = main.getByRole('button', { name: /^Open entry/ });

  await ui.settings.saveInstrument({
    analyst: '=1+1',
    replaces: added,
    settings: { ...settings, release: 'review' },
  });
  await expectText(main.getByRole('row', { name: /Changed the instrument/ }), 'release: automatic → review');
  await button(main, 'Older').click();
  await expectText(main, 'From entry 12 back to 1');

  await page.getByLabel('Search the trail').fill('hplc');
  await expect.poll(() => entries.allInnerTexts()).toEqual(['62', '61']);
  await choose(page, page.getByRole('combobox', { name: 'Who' }), '=1+1');
  await expect.poll(() => entries.allInnerTexts()).toEqual(['62']);

  await entries.press('Enter');
  const cells = page.getByRole('dialog', { name: 'Entry 62' }).getByRole('cell');
  await expect.poll(() => cells.allInnerTexts()).toEqual(['release', 'automatic', 'review']);
  await page.keyboard.press('Escape');

  await button(main, 'Export').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'Excel workbook' }).click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/^assay-bridge-audit-.*\.xlsx$/);
  const sheet = read(readFileSync(await download.path())).Sheets['Audit trail'];
  expect(utils.sheet_to_json(sheet)).toMatchObject([{ Entry: 62, Who: '=1+1', About: 'HPLC 1' }]);

  await page.getByLabel('Last day').fill('2001-01-01');
  await expectText(main, 'No entry matches');

  await button(main, 'Verify').click();
  await expectText(main.getByRole('alert'), 'The audit trail is intact');
  const noted = page.getByLabel('A number and hash that were noted earlier');
  await noted.fill(`62:${'0'.repeat(64)}`);
  await noted.press('Enter');
  await expectText(main, 'Entry 62 is not the one that was expected.');
  await noted.fill((await ui.audit.verify()).head);
  await noted.press('Enter');
  await expectText(main, 'The trail is unchanged up to that entry.');
  await expectAccessible(page);
  editByHand(dataDir, 'DELETE FROM audit WHERE id = 30');
  await button(main, 'Verify').click();
  await expectText(main.getByRole('alert'), 'Entry 30 is missing.');
});
