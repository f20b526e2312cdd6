import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

const COMMANDS = [
  // It has no window to draw, and so takes far less of the processor.
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'microsoft-edge-stable',
  'chrome.exe',
  'msedge.exe',
];
const LINUX_PLACES = ['/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge', '/snap/bin/chromium'];
const MAC_APPS = ['Chromium', 'Google Chrome', 'Microsoft Edge'];
const WINDOWS_APPS = [
  'Chromium/Application/chrome.exe',
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

/** No name resolves, so nothing in the browser can reach beyond loopback. */
const QUIET_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** A graphics card that is played by the processor draws more slowly than none. */
const FLAGS = [...QUIET_FLAGS, '--disable-gpu'];

/** Each frame of a spinner or a caret is drawn in software, and axe would measure a fading colour half way. */
const STANDING_STILL = `*, ::before, ::after {
  animation: none !important;
  transition: none !important;
  caret-color: transparent !important;
}`;

const LAB_MONITOR = { width: 1366, height: 768 };
const STEP_TIMEOUT_MS = 20_000;

/** A worker's tests share one, which Playwright ends with the worker. Each page has a profile of its own. */
let browser;

function candidates() {
  const { PATH = '', ProgramFiles, 'ProgramFiles(x86)': programFiles86, LOCALAPPDATA } = process.env;
  const within = (folders, names) =>
    names.flatMap((name) => folders.filter(Boolean).map((folder) => join(folder, name)));
  const macApps = MAC_APPS.map((app) => `${app}.app/Contents/MacOS/${app}`);
  return [
    ...within(PATH.split(delimiter), COMMANDS),
    ...LINUX_PLACES,
    ...within(['/Applications', join(homedir(), 'Applications')], macApps),
    ...within([ProgramFiles, programFiles86, LOCALAPPDATA], WINDOWS_APPS),
  ];
}

function isFile(path) {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * Call first in a browser test. Returns a blank page, and fails the test on any uncaught error, CSP
 * violation or console error, other than those that match `expectedErrors`.
 */
export async function openBrowser(context, { expectedErrors = [] } = {}) {
  const executablePath = process.env.ASSAY_BRIDGE_BROWSER || candidates().find(isFile);
  context.skip(!executablePath, 'no Chromium, Chrome or Edge was found');

  if (!browser?.isConnected()) browser = await chromium.launch({ executablePath, args: FLAGS });
  const page = await browser.newPage({ viewport: LAB_MONITOR, locale: 'en-US', reducedMotion: 'reduce' });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(STEP_TIMEOUT_MS);

  // The page's policy would refuse a style tag.
  await page.addInitScript((rules) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(rules);
    document.adoptedStyleSheets.push(sheet);
  }, STANDING_STILL);

  const errors = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  // A violation that the page catches, as with eval, writes nothing to the console by itself.
  await page.addInitScript(() => {
    addEventListener('securitypolicyviolation', (event) => {
      console.error(`CSP violation of ${event.violatedDirective} by ${event.blockedURI}`);
    });
  });

  // Hooks run last to first. This one is added at the first page load, so it runs while the engine is still up.
  page.once('load', () => {
    context.onTestFinished(() => {
      expect(errors.filter((text) => !expectedErrors.some((pattern) => pattern.test(text)))).toEqual([]);
    });
  });
  return page;
}
