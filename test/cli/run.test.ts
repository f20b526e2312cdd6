import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ANALYST, uiClient } from '../support/bench.ts';
import { runCli, startCli } from '../support/cli.ts';
import { tempDir } from '../support/temp.ts';

const NO_KEY = { ASSAY_BRIDGE_API_KEY: '', ASSAY_BRIDGE_API_SECRET: '' };
const runArguments = (dataDir, ...more) => [
  'run',
  '--data-dir',
  dataDir,
  '--port',
  '0',
  '--no-open',
  ...more,
];

function settingsFile(settings) {
  const path = join(tempDir(), 'settings.json');
  writeFileSync(path, JSON.stringify(settings));
  return path;
}

describe('run', () => {
  it('prints its address with the token in the fragment, and turns a second engine away', async () => {
    const dataDir = tempDir();
    const engine = await startCli(runArguments(dataDir));
    expect(engine.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{20,}$/);
    expect(await runCli(runArguments(dataDir))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('already running'),
    });
    expect(await engine.stop()).toBe(0);
  });

  it('starts without a key for its LIMS, and says what is missing', async () => {
    const settings = settingsFile({ lims: { url: 'http://127.0.0.1:9' } });
    const engine = await startCli(runArguments(tempDir(), '--settings', settings), NO_KEY);
    await expect.poll(engine.stderr).toContain('Results will wait. There is no API key');
    const { connection } = await uiClient(engine.url).overview.get();
    expect(connection).toMatchObject({
      kind: 'hosted',
      state: 'refused',
      message: expect.stringContaining('ASSAY_BRIDGE_API_KEY'),
    });
  });

  it('changes nothing when it imports the same file again, and exports what it can import', async () => {
    const dataDir = tempDir();
    const instrument = {
      name: 'ICP-MS 1',
      folder: tempDir(),
      category: 'metals',
      basis: 'vial',
      unit: 'ug/L',
    };
    const start = () =>
      startCli(runArguments(dataDir, '--settings', settingsFile({ instruments: [instrument] })));

    const first = await start();
    const [imported] = (await uiClient(first.url).settings.get()).instruments;
    const taught = await uiClient(first.url).settings.saveInstrument({
      analyst: ANALYST,
      replaces: imported,
      settings: { ...imported.settings, analytes: { '45Sc (KED)': null } },
    });
    await first.stop();

    const ui = uiClient((await start()).url);
    await ui.settings.importFile({ analyst: ANALYST, text: await ui.settings.exportFile() });
    expect((await ui.settings.get()).instruments).toEqual([taught]);
  });

  it.each([
    [
      'a faulty settings file',
      () => ['--settings', settingsFile({ instruments: [{ name: 'GC' }] })],
      1,
      'instruments[0].folder: is required',
    ],
    ['a missing settings file', () => ['--settings', 'absent.json'], 1, 'there is no such file'],
    ['a port that is no number', () => ['--port', 'eighty'], 2, 'whole number'],
    ['an unknown option', () => ['--watch'], 2, "unknown option '--watch'"],
  ])('refuses %s in a sentence, and makes no data folder', async (_what, more, code, message) => {
    const dataDir = join(tempDir(), 'data');
    const outcome = await runCli(runArguments(dataDir, ...more()));
    expect(outcome).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(message) });
    expect(outcome.stderr).not.toMatch(/^\s+at /m);
    expect(existsSync(dataDir)).toBe(false);
  });

  it('refuses a damaged database, and does not replace it', async () => {
    const dataDir = tempDir();
    const content = 'Not a database. '.repeat(100);
    writeFileSync(join(dataDir, 'bridge.sqlite'), content);
    expect(await runCli(runArguments(dataDir))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('is damaged'),
    });
    expect(readFileSync(join(dataDir, 'bridge.sqlite'), 'utf8')).toBe(content);
  });
});

describe('as a service', () => {
  it.for(['SIGTERM', 'SIGINT', 'SIGHUP'])(
    'stops on %s with its databases closed',
    async (signal, context) => {
      context.skip(process.platform === 'win32', 'Windows has no signals to send');
      const dataDir = tempDir();
      const engine = await startCli(runArguments(dataDir, '--service'));
      const openLogs = () => readdirSync(dataDir).filter((name) => name.endsWith('-wal'));
      expect(openLogs()).toHaveLength(2);
      expect(await engine.stop(signal)).toBe(0);
      expect([openLogs(), engine.stderr()]).toEqual([[], '']);
    },
  );

  it('prints no token, and "open" gives the full address for as long as it runs', async () => {
    const dataDir = tempDir();
    const engine = await startCli(runArguments(dataDir, '--service'));
    expect(engine.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const open = () => runCli(['open', '--no-open', '--data-dir', dataDir]);
    expect(await uiClient((await open()).stdout.trim()).overview.get()).toMatchObject({ dataDir });
    await engine.stop();
    expect(await open()).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('is not running'),
    });
  });
});

describe('status', () => {
  it('prints counts for people', async () => {
    const dataDir = tempDir();
    await (await startCli(runArguments(dataDir))).stop();
    expect(await runCli(['status', '--data-dir', dataDir])).toEqual({
      code: 0,
      stdout: 'Exports: 0 read, 0 refused\nResults: 0 held, 0 queued, 0 delivered, 0 parked\n',
      stderr: '',
    });
  });

  it('does not report all well for a folder that does not exist', async () => {
    const outcome = await runCli(['status', '--data-dir', join(tempDir(), 'mistyped'), '--json']);
    expect(outcome).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('no data folder') });
  });

  it('does not report all well for a folder that has lost its database', async () => {
    const dataDir = tempDir();
    writeFileSync(join(dataDir, 'bridge.sqlite.created'), '');
    const outcome = await runCli(['status', '--data-dir', dataDir, '--json']);
    expect(outcome).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('is missing') });
  });
});
