import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { electronBinary } from '../../scripts/lib/desktop.js';
import { SAMPLE_HEADINGS, writeTable } from '../browser/steps.ts';
import { freePort, serve } from '../lims/scripted.ts';
import { ROOT } from '../scripts/checkout.ts';
import { runCli } from '../support/cli.ts';
import { tempDir } from '../support/temp.ts';
import { takeOneFileThrough } from './first-draft.ts';

/** The app that `ASSAY_BRIDGE_APP` names, such as an installed one, or else this checkout under Electron. */
async function appCommand() {
  const { ASSAY_BRIDGE_APP: built } = process.env;
  if (built) {
    expect(existsSync(built), `There is no app at ${built}`).toBe(true);
    return [built];
  }
  const electron = await electronBinary();
  if (!electron) throw new Error('Electron could not be downloaded. "npx install-electron" shows why.');
  return [electron, ROOT];
}

/** Through Chromium's debugging port, because the fuses close the inspector that Playwright's launcher needs. */
async function launchApp(dataDir) {
  const [program, ...first] = await appCommand();
  const account = tempDir();
  const env = {
    ...process.env,
    LOCALAPPDATA: account,
    XDG_DATA_HOME: account,
    ELECTRON_RUN_AS_NODE: undefined,
  };
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  function start(...more) {
    const child = spawn(program, [...first, '--data-dir', dataDir, '--port', '0', ...asRoot, ...more], {
      env,
      stdio: 'inherit',
    });
    const exited = once(child, 'exit').then(([code]) => code);
    onTestFinished(async () => {
      child.kill();
      await exited;
    });
    return exited;
  }

  const port = await freePort();
  start(`--remote-debugging-port=${port}`);
  const endpoint = `http://127.0.0.1:${port}`;
  await expect.poll(async () => (await fetch(`${endpoint}/json/list`)).text()).toContain('http://127.0.0.1');
  const browser = await chromium.connectOverCDP(endpoint);
  onTestFinished(() => browser.close());
  const [windows] = browser.contexts();
  return { windows, launchAgain: start };
}

test('the real app takes a file to a draft, stays confined, and goes on with its window closed', async () => {
  const [dataDir, folder] = [join(tempDir(), 'data'), tempDir()];
  const { windows, launchAgain } = await launchApp(dataDir);
  const [page] = windows.pages();
  await takeOneFileThrough(page, folder, async () => {
    await page.getByLabel('Export folder').fill(folder);
    await page.keyboard.press('Enter');
  });

  const visits = [];
  const port = await serve(createServer(({ url }, response) => visits.push(url) && response.end()));
  const tried = await page.evaluate(async (elsewhere) => {
    const popUp = window.open(elsewhere);
    const permission = await Notification.requestPermission();
    location.href = elsewhere;
    return { popUp, permission, node: [typeof require, typeof process] };
  }, `http://127.0.0.1:${port}/`);
  expect(tried).toEqual({ popUp: null, permission: 'denied', node: ['undefined', 'undefined'] });

  const filesRead = async () =>
    JSON.parse((await runCli(['status', '--json', '--data-dir', dataDir])).stdout).exports.read;
  writeTable(folder, 'second.csv', [SAMPLE_HEADINGS, 'LAB-2,Pb,0.1,ppm']);
  await expect.poll(filesRead).toBe(2);
  expect(visits).toEqual([]);

  await page.close();
  writeTable(folder, 'third.csv', [SAMPLE_HEADINGS, 'LAB-3,Pb,0.2,ppm']);
  await expect.poll(filesRead).toBe(3);

  expect(await launchAgain()).toBe(0);
  await expect.poll(() => windows.pages()).toHaveLength(1);
});
