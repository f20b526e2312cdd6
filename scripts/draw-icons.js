// Draws main/desktop/icons/ from renderer/logo.svg. Usage: node scripts/draw-icons.js PATH-OF-CHROMIUM
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { fromRoot } from './lib/root.js';

const LOGO = readFileSync(fromRoot('renderer/logo.svg'), 'utf8');
const TRAY_PIXELS = 16;

// Each differs from the others in shape too, for those who cannot tell the colours apart.
const ATTENTION = `
  <circle cx="22" cy="22" r="10" fill="#ffc40d" />
  <path d="M22 16v6m0 6v.01" stroke="#000" stroke-width="4" stroke-linecap="round" />`;
const OFFLINE = `
  <circle cx="22" cy="22" r="10" fill="#e03131" />
  <path d="M18 18l8 8m0-8l-8 8" stroke="#fff" stroke-width="3" stroke-linecap="round" />`;

const bold = LOGO.replace(/stroke-width="[\d.]+"/, 'stroke-width="3"');
const marked = (logo, mark) => logo.replace('</svg>', `${mark}</svg>`);
const TRAY = {
  working: bold,
  attention: marked(bold, ATTENTION),
  offline: marked(bold.replace(/fill="#\w+"/, 'fill="#6c757d"'), OFFLINE),
};

const browser = await chromium.launch({ executablePath: process.argv[2] });
const page = await browser.newPage();

async function draw(name, svg, pixels) {
  await page.setViewportSize({ width: pixels, height: pixels });
  await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${svg}`);
  await page.screenshot({ path: fromRoot('main/desktop/icons', `${name}.png`), omitBackground: true });
}

await draw('app', LOGO, 512);
for (const [name, svg] of Object.entries(TRAY)) {
  await draw(name, svg, TRAY_PIXELS);
  await draw(`${name}@2x`, svg, TRAY_PIXELS * 2);
}
await browser.close();
