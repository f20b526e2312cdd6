import { expect, test } from 'vitest';
import { dailyCcvs, METALS_WITH_QC, TIMED } from '../screens/checks.ts';
import { expectAccessible } from '../support/axe.ts';
import { ANALYST, startBench, startLims } from '../support/bench.ts';
import { openBrowser } from '../support/browser.ts';
import { button, CALM, choose, expectText, giveName, goTo, openResult, urlAt } from './steps.ts';

const PLACED = 2;
/** After a failure nothing is tried again, unless a person asks. */
const AN_HOUR_MS = 3_600_000;

test('Today leads to what is stuck, and the Outbox has the way out of each', {
  timeout: 120_000,
}, async (context) => {
  const page = await openBrowser(context);
  const lims = await startLims();
  const sync = { ...CALM.sync, firstRetryMs: AN_HOUR_MS, longestRetryMs: AN_HOUR_MS };
  const bench = await startBench(lims, { ...CALM, sync });
  const hplc = await bench.addInstrument('HPLC', { category: 'cannabinoids' });
  const [clean, taken, late] = [await lims.order(), await lims.order(), await lims.order()];
  const early = await lims.order({ statusId: PLACED });
  const theirs = {
    info_fields: { input_units: '%', report_units: '%' },
    compounds: [{ name: 'thca', value: '3' }],
  };
  await lims.submit(taken.id, { cannabinoids: theirs });
  await page.goto(bench.url);
  const main = page.getByRole('main');
  const run = (name) =>
    main.getByRole('region', { name: 'Latest runs' }).getByRole('listitem').filter({ hasText: name });
  const row = ({ id }) => main.getByRole('row').filter({ hasText: id });

  hplc.write('clean.csv', ['Blank,THCA,0,%', `${clean.id},THCA,17.5,%`]);
  hplc.write('mixed.csv', [`${taken.id},THCA,12,%`, `${early.id},THCA,8,%`, 'F-404,THCA,1,%']);
  await expectText(run('clean.csv'), 'In the LIMS');
  await expectText(run('mixed.csv'), '1 parked');
  await main.getByRole('link', { name: '1 For their order' }).waitFor();
  await main.getByRole('link', { name: '1 Held for review' }).waitFor();
  await expectText(main.getByRole('region', { name: 'Recent activity' }), 'Read mixed.csv');
  await expectAccessible(page);

  await main.getByRole('link', { name: '1 Parked or in conflict' }).click();
  await button(row(taken), /^Decide/).click();
  await expectText(main.getByRole('row', { name: /^THC/ }), '3 %');
  expect(await row(early).count()).toBe(0);
  await expectAccessible(page);
  await button(main, /^Overwrite/).click();
  await page.getByLabel('Reason').fill('The other value was a test');
  await button(page.getByRole('dialog'), 'Overwrite').click();
  await giveName(page, ANALYST);
  await expect.poll(() => lims.draft(taken.id)).toEqual({ cannabinoids: { thca: 12 } });

  await goTo(page, 'Outbox');
  await expectText(row(early), `Open order ${early.orderId}`);
  const away = () => new Response('', { status: 503 });
  Object.assign(lims, { onAny: away, onSubmit: away });
  hplc.write('late.csv', [`${late.id},THCA,5,%`]);
  await expectText(main.getByRole('status', { name: /cannot be reached/ }), 'keeps 1 queued result');
  await expectText(row(late), 'Next attempt');
  lims.onAny = () => Response.json({ success: false, error_code: 'invalid_api_key' }, { status: 401 });
  await button(main, 'Retry now').click();
  await main.getByRole('status', { name: /refuses this app/ }).waitFor();

  Object.assign(lims, { onAny: undefined, onSubmit: undefined });
  await button(main, 'Retry now').click();
  await row(late).waitFor({ state: 'detached' });
  expect(await lims.draft(late.id)).toEqual({ cannabinoids: { thca: 5 } });
});

test('a file that is dragged in shows each injection’s fate, and its checks are charted', {
  timeout: 120_000,
}, async (context) => {
  const page = await openBrowser(context);
  const lims = await startLims();
  const bench = await startBench(lims, CALM);
  const icp = await bench.addInstrument('ICP', { ...METALS_WITH_QC, qc: undefined });
  await bench.addInstrument('HPLC', { category: 'cannabinoids' });
  const { id } = await lims.order();
  const main = page.getByRole('main');
  await page.goto(urlAt(bench.url, '/qc'));
  await expectText(main, 'No instrument has QC on');
  await icp.change({ qc: METALS_WITH_QC.qc });

  await goTo(page, 'Files');
  await expectText(main, 'No exports yet');
  const text = [TIMED, ...dailyCcvs(), `${id},Lead,0.4,ppm,2026-03-10 07:30`, ''].join('\n');
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], '<b>march.csv'));
    transfer.items.add(new File([], 'empty.csv'));
    return transfer;
  }, text);
  await main.dispatchEvent('dragenter', { dataTransfer });
  await expectText(page.getByRole('status'), 'Up to 3 MB');
  await main.dispatchEvent('drop', { dataTransfer });
  const dialog = page.getByRole('dialog', { name: 'Add files' });
  await expectText(dialog, 'It is empty');
  expect(await button(dialog, 'Add 1 file').isDisabled()).toBe(true);
  await choose(page, dialog.getByRole('combobox', { name: 'Instrument' }), 'ICP');
  await button(dialog, 'Add 1 file').click();
  await giveName(page, ANALYST);
  await expectText(dialog, '11 injections');
  await button(dialog, 'Open').click();

  const drawer = page.getByRole('dialog', { name: '<b>march.csv' });
  const sampleRow = drawer.getByRole('row').filter({ hasText: id });
  await expectText(sampleRow, 'QC failed');
  await expectText(drawer, `Added by ${ANALYST}`);
  await expectAccessible(page);
  await sampleRow.getByRole('link', { name: 'Held' }).click();
  await expectText(openResult(page), '70%, outside 80–120%');

  await goTo(page, 'QC');
  await choose(page, main.getByRole('combobox', { name: 'Period' }), 'All time');
  const chart = main.getByRole('img', { name: /CCV recovery of Lead/ });
  await expect.poll(() => chart.locator('[data-verdict="pass"] circle').count()).toBe(9);
  expect(await chart.locator('[data-verdict="fail"] path').count()).toBe(1);
  await expectText(main, 'Mean 97.0% · SD 9.83%');
  const failed = main.getByRole('row').filter({ hasText: 'Failed' });
  await expectText(failed, '70.0 %');
  await expectText(failed, '-2.7 SD');
  await expectAccessible(page);
  await failed.getByRole('link').click();
  await drawer.waitFor();
});
