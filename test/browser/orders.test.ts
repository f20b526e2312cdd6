import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DOWN, inLims, startWith } from '../orders/support.ts';
import { expectAccessible } from '../support/axe.ts';
import { openBrowser } from '../support/browser.ts';
import { readPdf } from '../support/read-pdf.ts';
import { button, CALM, choose, expectText, goTo, signIn } from './steps.ts';

const MARKUP = '<b>Kush</b>';

/** With a scanner's own timing, which a loaded machine must not stretch. */
async function scan(page, code) {
  const session = await page.context().newCDPSession(page);
  const timestamp = Date.now() / 1000;
  for (const key of [...code, 'Enter']) {
    const text = key === 'Enter' ? '\r' : key;
    await session.send('Input.dispatchKeyEvent', { type: 'keyDown', key, text, timestamp });
    await session.send('Input.dispatchKeyEvent', { type: 'keyUp', key, timestamp });
  }
}

async function saved(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return readFileSync(await download.path());
}

/** The first sample is overdue. */
async function openOrders(context, ...samples) {
  const page = await openBrowser(context);
  const started = await startWith([{ due_date: '2020-01-02' }, ...samples], {
    ...CALM,
    sync: { ...CALM.sync, pollMs: 1000 },
  });
  await started.bench.addInstrument('HPLC', { category: 'cannabinoids' });
  await page.goto(started.bench.url);
  await signIn(page, 'Analyst A');
  await goTo(page, 'Orders');
  const dialog = (name) => page.getByRole('dialog', { name, exact: true });
  const combobox = (name) => page.getByRole('combobox', { name, exact: true });
  return { ...started, page, dialog, combobox, otherId: started.id };
}

test('a new rush order leads the worklist', async (context) => {
  const { page, ui, combobox, otherId } = await openOrders(context);
  await page.getByRole('link', { name: 'New order' }).click();
  await page.getByLabel('Sample name').fill(MARKUP);
  await page.getByLabel('Strain').fill('Kush');
  await choose(page, combobox('Type'), /Flower - Cured/);
  await choose(page, combobox('Tests'), /Cannabinoids/);
  await page.getByLabel('Lab ID').click();
  await scan(page, 'LAB-9');
  await button(page, 'More about sample 1').click();
  await choose(page, combobox('Rush'), /Cannabinoids/);
  await page.keyboard.press('Escape');
  await button(page, 'Create order').click();
  const row = page.getByRole('row', { name: /LAB-9/ });
  await expectText(row, MARKUP);
  await expectText(row, 'Missing, rush');
  await expectText(page.getByRole('row', { name: otherId }), 'Was due Jan 2, 2020');
  await expectAccessible(page);
  const [{ samples }] = (await ui.orders.list({ search: 'LAB-9' })).items;
  const [{ id }] = samples;

  // The arrow keys go on from the option that is chosen.
  await combobox('Sort').press('ArrowDown');
  await page.getByRole('option', { name: 'Newest first' }).waitFor();
  await combobox('Sort').press('ArrowDown');
  await combobox('Sort').press('Enter');
  await expect.poll(() => combobox('Sort').inputValue()).toBe('Rush and due first');

  await page.getByRole('link', { name: 'Worklist' }).click();
  const worklist = (await saved(page, button(page, 'Export'))).toString();
  expect(worklist.split('\r\n').map((line) => line.split(',')[1])).toEqual([
    'Sample Name',
    id,
    otherId,
    undefined,
  ]);
});

test('a scanned sample is weighed and completed, and can still be scanned offline', async (context) => {
  const { page, lims, made, dialog, combobox, otherId } = await openOrders(context, { lims_id: 'LAB-9' });
  const [, { id, orderId }] = made;

  // The scanner's Enter does not press the button that has the focus.
  await lims.submit(id, { cannabinoids: inLims('%', { thca: '21.37' }) });
  await button(page, 'Complete…').first().focus();
  await scan(page, otherId);
  await dialog(`Sample ${otherId}`).waitFor();
  await scan(page, 'lab-9');
  const drawer = dialog(`Sample ${id}`);
  await button(drawer, 'Weight on hand').click();
  await page.getByLabel('Amount').fill('5.25');
  await button(page, 'Save').click();
  await button(drawer, '5.25 g on hand').waitFor();

  await drawer.getByRole('tab', { name: /Files/ }).click();
  await button(drawer, 'Upload CoA addition').click();
  const attach = (buffer) =>
    page.locator('input[type=file]').setInputFiles({ name: 'trace.pdf', mimeType: '', buffer });
  await attach(Buffer.alloc(0));
  await expectText(page.getByRole('dialog'), 'trace.pdf is empty.');
  await attach(Buffer.from('%PDF-1.4'));
  await button(page, 'Upload').click();
  await expectText(drawer.getByRole('table', { name: 'Files' }), 'trace.pdf');

  await drawer.getByRole('link', { name: `Order ${orderId}` }).click();
  await button(dialog(`Order ${orderId}`), 'Complete…').click();
  const confirm = dialog(`Complete order ${orderId}`);
  await button(confirm, 'Cannabinoids').click();
  await expectText(confirm, '21.37');
  await expectText(confirm, 'With trace.pdf');
  await choose(page, combobox(`CoA of ${id}`), /A new one/);
  await expectAccessible(page);
  await button(confirm, 'Complete and email the client').click();
  await confirm.waitFor({ state: 'detached' });
  await dialog(`Order ${orderId}`).getByRole('link', { name: id }).click();
  const [front] = await readPdf(await saved(page, button(drawer, 'Published CoA')));
  expect(front.text).toContain('21.37');

  await page.keyboard.press('Escape');
  lims.onAny = DOWN;
  await expectText(page.getByRole('main'), 'publishing must wait');
  expect(await button(page, 'Complete…').isDisabled()).toBe(true);
  await page.getByRole('searchbox').focus();
  await scan(page, id);
  await expectText(drawer, 'Published');
  expect(await page.locator('input[type=search]').inputValue()).toBe('');
});
