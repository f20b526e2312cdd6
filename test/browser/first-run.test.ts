import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startLocalLims } from '../../main/local-lims/index.ts';
import { expectAccessible } from '../support/axe.ts';
import { startEngine } from '../support/bench.ts';
import { openBrowser } from '../support/browser.ts';
import { limsUser } from '../support/lims.ts';
import { tempDir } from '../support/temp.ts';
import {
  button,
  CALM,
  choose,
  expectText,
  giveName,
  goTo,
  openResult,
  SAMPLE_HEADINGS,
  startBridge,
  writeTable,
} from './steps.ts';

const SILENT = { info() {}, warn() {}, error() {} };
const LAST_YEAR = new Date(Date.now() - 365 * 24 * 60 * 60 * 1000);
const MARKUP = '<img src=x onerror=alert(1)><b>Kush</b>';

test('a new lab goes from a folder to its first draft, and is asked only what the export leaves open', async (context) => {
  const page = await openBrowser(context);
  const folder = tempDir();
  writeTable(folder, 'last-year.csv', [SAMPLE_HEADINGS, 'LAB-1,Pb,99,ppm']);
  utimesSync(join(folder, 'last-year.csv'), LAST_YEAR, LAST_YEAR);
  const rows = [
    'LAB-1,Pb,0.213,ppm',
    'LAB-1,Cd,0.05,ppm',
    'LAB-1,Quicksilver,0.011,ppm',
    `${MARKUP},Pb,5,ppm`,
  ];
  writeTable(folder, 'today.csv', [SAMPLE_HEADINGS, ...rows]);
  await page.goto((await startEngine(tempDir(), CALM)).url);
  const main = page.getByRole('main');

  await button(page, /Use the embedded LIMS/).click();
  await page.getByLabel('Export folder').fill(`"${folder}"`);
  await page.keyboard.press('Enter');
  await expectText(page.getByRole('region', { name: 'Found in today.csv' }), `2 samples: LAB-1, ${MARKUP}`);
  await expectText(main, 'The LIMS lists 2 under Metals');
  await button(page, 'Confirm and add').click();
  await expectText(main, 'It decides how every result is calculated');
  await page.getByLabel('The sample itself').check();
  await choose(page, page.getByRole('combobox', { name: 'Compound for Quicksilver' }), 'Mercury');
  await page.getByText('Results are held until').waitFor({ state: 'detached' });
  await expectAccessible(page);
  await button(page, 'Confirm and add').click();
  await giveName(page, 'Analyst A');

  await choose(page, page.getByRole('combobox', { name: 'Type of sample' }), /Flower - Cured/);
  await page.getByLabel('Strain of LAB-1').fill('Test strain');
  await page.keyboard.press('Enter');
  // Had last year's file been read, this would be a second injection of the sample, and be held.
  await expectText(main, 'The first draft is in the LIMS');
  await expectText(main.getByRole('row', { name: /Lead/ }), '213 ppb');
  await expectText(main.getByRole('row', { name: /Mercury/ }), '11 ppb');
  await expectText(main, `Strain of ${MARKUP}`);
  expect(await main.locator('img').count()).toBe(0);
});

test('the demo lab runs from the first screen, and leaves nothing in the real one', async (context) => {
  const page = await openBrowser(context);
  await page.goto((await startBridge()).url);
  const banner = page.getByRole('status', { name: 'Demo lab' });

  await button(page, /Try a demo lab/).click();
  await button(banner, /Run .*HPLC/).click();
  await expectText(page.getByRole('region', { name: 'Latest runs' }), '3 sent');
  await goTo(page, 'Review');
  await page.getByText(/^Sent \(\d+\)$/).click();
  await expectText(openResult(page), 'In the LIMS as draft');

  await page.reload();
  await goTo(page, 'Settings');
  await page.getByText('Connection', { exact: true }).click();
  await expectText(page.getByRole('main'), 'A demo lab cannot connect to a hosted LIMS');

  await button(banner, 'Leave the demo').click();
  await button(page, /Use the embedded LIMS/).waitFor();
  expect(await banner.count()).toBe(0);
  await goTo(page, 'Orders');
  await expectText(page.getByRole('main'), 'No orders yet');
});

test('a hosted LIMS is connected, an unknown table is taught, and orders outlast an outage', async (context) => {
  const page = await openBrowser(context);
  const address = { host: '127.0.0.1', port: 0 };
  const lims = await startLocalLims({ dataDir: tempDir(), address, log: SILENT });
  let isUp = true;
  onTestFinished(() => isUp && lims.close());
  const user = limsUser(lims.url, lims.labKey);
  const { id } = await user.order();
  const folder = tempDir();
  writeTable(folder, 'bench.csv', ['Potency worksheet', '', 'Strain;Tag;THCA;CBD', `Kush;${id};213,5;0,9`]);
  await page.goto((await startEngine(tempDir(), CALM)).url);
  const main = page.getByRole('main');

  await button(page, /Connect to a hosted LIMS/).click();
  await page.getByLabel('Address').fill(lims.url);
  await page.getByLabel('API key').fill(lims.labKey.apiKey);
  await page.getByLabel('API secret').fill('not the secret');
  await button(page, /^Header prefix/).click();
  await page.getByRole('textbox', { name: 'Header prefix' }).fill('X-Other');
  await button(page, 'Test').click();
  await expectText(main, 'the secret is wrong');
  expect(await page.getByRole('textbox', { name: 'Header prefix' }).inputValue()).toBe('X-Lims');
  await page.getByLabel('API secret').fill(lims.labKey.apiSecret);
  await button(page, 'Connect').click();
  await giveName(page, 'Analyst A');

  await page.getByLabel('Export folder').fill(folder);
  await page.keyboard.press('Enter');
  await expectText(main, 'cannot be read as it is');
  await expectAccessible(page);
  await button(main, 'Teach this format').click();
  await expectText(page.getByRole('region', { name: 'Readings' }), id);
  await button(page, 'Use this format').click();
  await expectText(main, '1 found in the LIMS');
  await page.getByRole('combobox', { name: 'Unit of the export’s numbers' }).fill('mg/g');
  await page.keyboard.press('Tab');
  await expectText(main, 'A figure in mg/g describes the sample');
  await button(page, 'Confirm and add').click();
  await expectText(main, 'The first draft is in the LIMS');
  expect(await user.draft(id)).toEqual({ cannabinoids: { thca: 21.35, cbd: 0.09 } });

  await goTo(page, 'Settings');
  await main.getByText('Connection', { exact: true }).waitFor();
  expect(await main.getByText('Embedded LIMS', { exact: true }).count()).toBe(0);

  await goTo(page, 'Orders');
  await expectText(main, id.split('.')[0]);
  isUp = false;
  await lims.close();
  await button(page, 'Sync now').click();
  await expectText(main, 'must wait');
  await expectText(main, id.split('.')[0]);
});
