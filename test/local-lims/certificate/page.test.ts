import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../../main/basics/listen.ts';
import {
  PUBLIC_PAGE_HEADERS,
  renderPublicPage,
  renderUnpublishedPage,
} from '../../../main/local-lims/certificate/page.ts';
import { openBrowser } from '../../support/browser.ts';
import { AWKWARD, BARE, EDIBLE, FAILING, FULL_PANEL } from './examples.ts';
import { category, sourceOf } from './sources.ts';

const MARKUP = `</title><b id="x">Tom & 'Jerry'</b>`;
const ESCAPED = '&lt;/title&gt;&lt;b id=&quot;x&quot;&gt;Tom &amp; &#39;Jerry&#39;&lt;/b&gt;';

test('every name stays text', () => {
  const info = { method: MARKUP, notes: MARKUP, signatory_name: MARKUP };
  const source = sourceOf(
    {
      general: { info_fields: { amended_notes: MARKUP, footnote: MARKUP } },
      metals: category('ppb', { lead: { value: '1', qualifiers: MARKUP } }, info),
    },
    {
      lab: { name: MARKUP, url: MARKUP },
      client: { name: MARKUP, license_number: MARKUP },
      sample: { sample_name: MARKUP, batch_id: MARKUP },
    },
  );
  const pages = [
    renderPublicPage({ source, files: [{ label: MARKUP, url: MARKUP }] }),
    renderUnpublishedPage(MARKUP),
  ];
  for (const page of pages) {
    expect(page).toContain(ESCAPED);
    expect(page.replaceAll(ESCAPED, '')).not.toContain('Jerry');
  }
});

test('a sample with only a file has a link and no verdict', () => {
  const page = renderPublicPage({ source: BARE, files: [{ label: 'Certificate', url: '/files/1?a=1&b=2' }] });
  expect(page).toContain('href="/files/1?a=1&amp;b=2">Certificate</a>');
  expect(page).not.toMatch(/class="badge|<table|false|null|undefined/);
});

test('reads on a phone, under its own policy, and loads nothing', async (context) => {
  const page = await openBrowser(context);
  const sources = { FULL_PANEL, EDIBLE, FAILING, AWKWARD };
  const requested = [];
  const serve = (request) => {
    const name = new URL(request.url).pathname.slice(1);
    requested.push(name);
    return new Response(renderPublicPage({ source: sources[name], files: [] }), {
      headers: PUBLIC_PAGE_HEADERS,
    });
  };
  const listener = await listen(serve, { host: '127.0.0.1', port: 0 });
  onTestFinished(() => listener.close());
  const open = (name) => page.goto(`http://127.0.0.1:${listener.port}/${name}`);
  const overflow = (element) => element.scrollWidth - element.clientWidth;
  await page.setViewportSize({ width: 360, height: 740 });

  for (const name of Object.keys(sources)) {
    await open(name);
    expect(await page.locator('html').evaluate(overflow), name).toBe(0);
    if (name === 'AWKWARD') continue;
    for (const table of await page.locator('.scroll').all())
      expect(await table.evaluate(overflow), name).toBe(0);
  }
  await open('FAILING');
  expect(await page.locator('header .badge').innerText()).toBe('Fail');
  const lead = await page.getByRole('row', { name: 'Lead' }).innerText();
  expect(lead.replace(/\s+/g, ' ')).toBe('Lead LOD 0.002 ppm LOQ 0.01 ppm 0.51 0.5 Fail');
  expect(await page.locator('script').count()).toBe(0);
  expect(requested).toEqual([...Object.keys(sources), 'FAILING']);
});
