import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { startLocalLims } from '../../main/local-lims/index.ts';
import { SYNC_TIMING } from '../../main/sync/timing.ts';
import { ANALYST, clientWithPins, PINS, startBench } from '../support/bench.ts';
import { startCli } from '../support/cli.ts';
import { signedApi } from '../support/signed-request.ts';
import { tempDir } from '../support/temp.ts';

const IN_PROGRESS = 3;
const SILENT = { info() {}, warn() {}, error() {} };

/**
 * A bench's options for a test with a page. The page loads everything again after each poll, scan and
 * check, and at the bench's usual ten a second that would be most of a test's work.
 */
export const CALM = { sync: SYNC_TIMING, watch: { scanIntervalMs: 5000 } };

export const VIAL_HEADINGS = 'Sample,Analyte,Result,Unit,Mass (g),Volume (mL),Dilution';
export const SAMPLE_HEADINGS = 'Sample,Analyte,Result,Unit';

/** The built command, in a process of its own. */
export function startBridge() {
  return startCli(['run', '--no-open', '--port', '0', '--data-dir', tempDir()]);
}

export function writeTable(folder, name, rows) {
  writeFileSync(join(folder, name), `${rows.join('\r\n')}\r\n`);
}

/** A LIMS with demo orders, and a signed client that shares no code with the bridge. */
async function startDemoLims() {
  const address = { host: '127.0.0.1', port: 0 };
  const server = await startLocalLims({ dataDir: tempDir(), address, demo: true, log: SILENT });
  onTestFinished(() => server.close());
  const { url, labKey: key } = server;
  const api = signedApi(url, key);

  const { orders } = (await api.get('/v0/labs/orders')).body;
  const sampleIds = [];
  for (const { id } of orders.filter(({ status_id }) => status_id === IN_PROGRESS)) {
    const { order } = (await api.get(`/v0/labs/order/${id}`)).body;
    sampleIds.push(...order.samples.map((sample) => sample.id));
  }

  /** The draft's cannabinoids, as compound → number. */
  async function potencyOf(sampleId) {
    const { sample } = (await api.get(`/v0/labs/sample/${sampleId}`)).body;
    const compounds = sample.lab_data_draft?.categories?.cannabinoids?.compounds ?? [];
    return Object.fromEntries(compounds.map(({ name, value }) => [name, Number(value)]));
  }
  return { url, key, api, sampleIds, potencyOf };
}

/** An engine's address, token and all, for one of its screens. */
export function urlAt(url, path) {
  return url.replace('/#', `${path}#`);
}

/** A bridge with one potency instrument, connected to such a LIMS, and open in the page. */
export async function openLab(page, { name = 'HPLC 1', ...settings }) {
  const lims = await startDemoLims();
  const bridge = await startBench(lims, { readBack: 'report', ...CALM });
  const { folder } = await bridge.addInstrument(name, { category: 'cannabinoids', ...settings });
  await page.goto(urlAt(bridge.url, '/review/attention'));
  return { lims, folder, bridge };
}

export function button(scope, name) {
  return scope.getByRole('button', { name, exact: typeof name === 'string' });
}

export function openResult(page) {
  return page.getByRole('article', { name: 'Open result' });
}

export async function goTo(page, screen) {
  await page.getByRole('complementary').getByRole('link', { name: screen }).click();
}

/** Review's list of single results that are held or parked. */
export async function goToHeld(page) {
  await goTo(page, 'Review');
  await page.getByText(/^Needs attention/).click();
}

export async function giveName(page, name, pin) {
  await page.getByLabel('Your name').fill(name);
  if (pin) await page.getByLabel('PIN', { exact: true }).fill(pin);
  await button(page, 'Continue').click();
}

export async function signIn(page, name, pin) {
  await button(page.getByRole('complementary'), /Enter your name|Switch analyst/).click();
  await giveName(page, name, pin);
}

/** Puts names of `PINS` on the bridge's roster, each with their PIN. Sign in as one with `PINS[name]`. */
export async function addAnalysts(bridge, ...names) {
  const ui = clientWithPins(bridge.url);
  for (const name of names) await ui.analysts.add({ analyst: ANALYST, name, newPin: PINS[name] });
}

/** Answers the dialog of this title, which asks for an analyst and their PIN. */
export async function givePin(page, title, name, pin = PINS[name]) {
  const dialog = page.getByRole('dialog', { name: title });
  await choose(page, dialog.getByRole('combobox', { name: 'Analyst' }), name);
  await dialog.getByLabel('PIN', { exact: true }).fill(pin);
  await dialog.getByLabel('PIN', { exact: true }).press('Enter');
  return dialog;
}

/** Gives one of the open result's two approvals. */
export async function approveWithPin(page, name) {
  await button(openResult(page), 'Approve').click();
  await (await givePin(page, /^Approve /, name)).waitFor({ state: 'detached' });
}

export async function giveReason(page, reason, submitLabel) {
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Reason').fill(reason);
  await button(dialog, submitLabel).click();
  await dialog.waitFor({ state: 'detached' });
}

/** Picks from a dropdown. */
export async function choose(page, field, option) {
  await field.click();
  await page.getByRole('option', { name: option, exact: typeof option === 'string' }).click();
}

export async function expectText(locator, text) {
  await expect.poll(async () => (await locator.allInnerTexts()).join('\n')).toContain(text);
}
