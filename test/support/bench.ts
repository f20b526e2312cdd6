import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import { expect, onTestFinished } from 'vitest';
import { listen } from '../../main/basics/listen.ts';
import { nodeHost } from '../../main/cli/node-host.ts';
import { createEngine } from '../../main/engine.ts';
import { startLocalLims } from '../../main/local-lims/index.ts';
import { SIGN_IN_HEADER } from '../../shared/analysts.ts';
import { DIST } from './cli.ts';
import { limsUser } from './lims.ts';
import { tempDir } from './temp.ts';

const ANY_PORT = { host: '127.0.0.1', port: 0 };
const SILENT = { info() {}, warn() {}, error() {} };
const ALL_STATES = ['held', 'queued', 'delivered', 'parked', 'rejected', 'ignored'];
const QUICK = {
  watch: { settleMs: 40, eventDelayMs: 10, scanIntervalMs: 200, shrunkSettleMs: 100 },
  sync: {
    pollMs: 100,
    firstRetryMs: 20,
    longestRetryMs: 100,
    publishingMs: 300,
    checkAfterMs: Array(200).fill(100),
  },
};

export const ANALYST = 'Analyst A';

/** The PINs that `addAnalyst` gives. */
export const PINS = { 'Analyst A': '73519046', 'Analyst B': '28460917', 'Analyst C': '90372854' };

/** The UI's own client, for an engine's URL. */
export function uiClient(url, path = '/rpc', options = {}) {
  return createORPCClient(
    new RPCLink({ url: new URL(url).origin + path, headers: bearerOf(url), ...options }),
  );
}

/** A client that, like the page, enters whatever PINs the engine asks for. They must be those of `PINS`. */
export function clientWithPins(url) {
  const ui = uiClient(url);
  const tokens = {};
  async function meet({ kind, name, others, change }) {
    const analyst = name ?? others[0];
    const entered = { analyst, pin: PINS[analyst] };
    if (kind === 'sign-in') tokens[analyst] = (await ui.analysts.signIn(entered)).token;
    else await ui.analysts.agree({ ...entered, change });
  }
  const call = ({ next }) =>
    next().catch(async (error) => {
      if (error.code !== 'PIN_NEEDED') throw error;
      await meet(error.data);
      return call({ next });
    });
  return signedInClient(url, (input) => tokens[input?.analyst] ?? '', { interceptors: [call] });
}

/** A client that sends the sign-in which `tokenFor` gives for a call's input. */
export function signedInClient(url, tokenFor, options) {
  const headers = (_options, _path, input) => ({ ...bearerOf(url), [SIGN_IN_HEADER]: tokenFor(input) });
  return uiClient(url, '/rpc', { headers, ...options });
}

function bearerOf(url) {
  return { authorization: `Bearer ${new URLSearchParams(new URL(url).hash.slice(1)).get('token')}` };
}

export async function startEngine(dataDir, options = {}) {
  const timing = { watch: { ...QUICK.watch, ...options.watch }, sync: { ...QUICK.sync, ...options.sync } };
  const engine = await createEngine(nodeHost(DIST), { dataDir, port: 0, timing, ...options });
  let stopped;
  const stop = () => {
    stopped ??= engine.stop();
    return stopped;
  };
  onTestFinished(stop);
  return { url: engine.url, ui: clientWithPins(engine.url), stop };
}

/**
 * A real LIMS behind a proxy. The bridge goes through the proxy, where a test can set `onSubmit` or
 * `onAny` to spoil a call; the test itself goes round it.
 */
export async function startLims({ readBack } = {}) {
  const dataDir = tempDir();
  let server = await startLocalLims({ dataDir, address: ANY_PORT, readBack, log: SILENT });
  onTestFinished(() => server.close());

  const lims = { ...limsUser(server.url, server.labKey), key: server.labKey, calls: [], submissions: [] };
  lims.restart = async (options) => {
    const address = { ...ANY_PORT, port: Number(new URL(server.url).port) };
    await server.close();
    server = await startLocalLims({ dataDir, address, log: SILENT, ...options });
  };
  const proxy = await listen(async (request) => {
    const { pathname, search, searchParams } = new URL(request.url);
    lims.calls.push({ pathname, timestamp: request.headers.get('x-lims-timestamp') });
    const body = request.method === 'GET' ? undefined : await request.text();
    const headers = [...request.headers].filter(([name]) => /^(x-lims|content-type)/.test(name));
    const forward = () => fetch(server.url + pathname + search, { method: request.method, headers, body });
    if (!pathname.endsWith('/test_results'))
      return (await lims.onAny?.(forward, pathname, searchParams)) ?? forward();

    const submission = JSON.parse(new URLSearchParams(body).get('test_results'));
    lims.submissions.push(submission);
    return (await lims.onSubmit?.(forward, submission)) ?? forward();
  }, ANY_PORT);
  onTestFinished(() => proxy.close());
  lims.url = `http://127.0.0.1:${proxy.port}`;
  return lims;
}

/** A running engine that is connected to `lims`, with an analyst's ways of using it. */
export async function startBench(lims, { readBack, sync, watch } = {}) {
  const dataDir = tempDir();
  const exportsDir = tempDir();
  const bench = {
    dataDir,
    ...(await startEngine(dataDir, { sync, watch })),

    async restart() {
      await bench.stop();
      Object.assign(bench, await startEngine(dataDir, { sync, watch }));
    },

    connect: (to, settings) =>
      bench.ui.settings.saveConnection({
        analyst: ANALYST,
        lims: { url: to.url, ...settings },
        credentials: to.key,
      }),

    /** Returns the instrument, whose `write` saves a plain table in its folder. */
    async addInstrument(name, settings) {
      const folder = join(exportsDir, name);
      mkdirSync(folder);
      const { id } = await bench.ui.settings.saveInstrument({
        analyst: ANALYST,
        settings: { name, folder, basis: 'sample', ...settings },
      });
      return {
        id,
        folder,
        write(file, rows, heading = 'Sample,Analyte,Result,Unit') {
          writeFileSync(join(folder, file), `${[heading, ...rows].join('\n')}\n`);
        },
        async change(changes) {
          const now = (await bench.ui.settings.get()).instruments.find((instrument) => instrument.id === id);
          await bench.ui.settings.saveInstrument({
            analyst: ANALYST,
            replaces: now,
            settings: { ...now.settings, ...changes },
          });
        },
      };
    },

    /** Puts one of the names of `PINS` on the roster, with their PIN. */
    addAnalyst: (name) => bench.ui.analysts.add({ analyst: ANALYST, name, newPin: PINS[name] }),

    /** Approves with the analyst's PIN, and returns the result as it then stands. */
    async approve({ id, version }, analyst) {
      const decision = { kind: 'approve' };
      await bench.ui.results.decide({ id, version, analyst, pin: PINS[analyst], decision });
      return bench.ui.results.get({ id });
    },

    counts: async () => (await bench.ui.overview.get()).counts,
    results: async (states = ALL_STATES) => (await bench.ui.results.list({ states })).items,

    /** Waits for a result that fits the pattern, and returns it in full. */
    async result(pattern) {
      let found;
      await expect
        .poll(async () => {
          const results = await Promise.all(
            (await bench.results()).map(({ id }) => bench.ui.results.get({ id })),
          );
          found = results.find((result) => expect.objectContaining(pattern).asymmetricMatch(result));
          return found ?? results;
        })
        .toMatchObject(pattern);
      return found;
    },

    held: (...codes) =>
      bench.result({ state: 'held', holds: codes.map((code) => expect.objectContaining({ code })) }),

    /** Decides, and returns the result as it then stands. */
    async decide({ id, version }, decision, analyst = ANALYST) {
      return bench.ui.results.get(await bench.ui.results.decide({ id, version, analyst, decision }));
    },
  };
  await bench.connect(lims, { readBack });
  return bench;
}
