import { expect, test } from 'vitest';
import { expectAccessible } from '../support/axe.ts';
import { startEngine } from '../support/bench.ts';
import { openBrowser } from '../support/browser.ts';
import { signedApi } from '../support/signed-request.ts';
import { tempDir } from '../support/temp.ts';
import { button, CALM, choose, expectText, giveName, goTo } from './steps.ts';

test('the embedded LIMS gets a name, a client, a package and a key, and is backed up', async (context) => {
  const page = await openBrowser(context);
  const { url, ui } = await startEngine(tempDir(), CALM);
  const main = page.getByRole('main');
  const dialog = page.getByRole('dialog');
  const open = (name) => main.getByRole('tab', { name }).click();
  await page.goto(url);
  await goTo(page, 'Settings');
  await main.getByText('Embedded LIMS', { exact: true }).click();

  await main.getByRole('textbox', { name: 'Name' }).fill('Example Lab');
  await button(main, 'Save details').click();
  await giveName(page, 'Analyst A');
  await page.getByText('The lab’s details were saved.').waitFor();

  await open('Clients');
  await button(main, 'Add a client').click();
  await dialog.getByLabel('Name').fill('Example Farms');
  await button(dialog, 'Save client').click();
  await button(main, 'Add a licence of Example Farms').click();
  await dialog.getByLabel('Licence number').fill('C-0042');
  await button(dialog, 'Save licence').click();
  await expectText(main.getByRole('row', { name: /Example Farms/ }), 'C-0042');

  await open('Test packages');
  await button(main, 'Add a package').click();
  await dialog.getByLabel('Name').fill('Metals screen');
  await dialog.getByLabel('Price').pressSequentially('149.10');
  await choose(page, dialog.getByRole('combobox', { name: 'Tests' }), 'Heavy Metals');
  await dialog.getByLabel('Name').press('Enter');
  await expectText(main.getByRole('row', { name: /Metals screen/ }), '$149.10');

  await open('Keys');
  await button(main, 'Make a key').click();
  await dialog.getByLabel('Label').fill('Bench 2');
  await button(dialog, 'Make key').click();
  const apiKey = await dialog.getByLabel('API key').inputValue();
  const apiSecret = await dialog.getByLabel('API secret').inputValue();
  await button(dialog, 'Copy').last().click();
  await button(dialog, 'Copied').waitFor();
  await button(dialog, 'I have copied them').click();
  await expectText(main.getByRole('row', { name: /Bench 2/ }), 'Signed');
  expect(await page.content()).not.toContain(apiSecret);
  await expectAccessible(page);
  const api = signedApi((await ui.overview.get()).connection.url, { apiKey, apiSecret });
  expect((await api.get('/v0/labs/lab')).body.lab.name).toBe('Example Lab');

  await main.getByText('Backups and support', { exact: true }).click();
  await button(main, 'Back up now').click();
  await expect.poll(() => main.getByRole('row', { name: /On request/ }).count()).toBe(2);
});
