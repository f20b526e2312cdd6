import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';
import type { Verdict } from '../records/verdicts.ts';
import { type Fact, joined, type Party } from './facts.ts';
import { VERDICT_LABELS } from './labels.ts';
import { type Certificate, certificateOf } from './model.ts';
import { PAGE_STYLE } from './page-style.ts';
import type { Column, Row, Section } from './section.ts';
import type { CertificateSource } from './source.ts';

// The `html` tag escapes every value that is not itself made by the tag.
type Html = ReturnType<typeof html>;

interface PublicFile {
  label: string;
  url: string;
}

const STYLE_HASH = createHash('sha256').update(PAGE_STYLE).digest('base64');

export const PUBLIC_PAGE_HEADERS = {
  'Content-Type': 'text/html; charset=utf-8',
  'Content-Security-Policy': `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
  'X-Content-Type-Options': 'nosniff',
  // The address is all that guards the page, and its links to files expire.
  'Referrer-Policy': 'no-referrer',
  'X-Robots-Tag': 'noindex',
  'Cache-Control': 'no-store',
};

export function renderPublicPage({
  source,
  files,
}: {
  source: CertificateSource;
  files: PublicFile[];
}): string {
  const certificate = certificateOf(source);
  const { lab, clients, sampleId, sampleName, facts, sections, notes } = certificate;
  return page(
    `${sampleName}: Certificate of Analysis`,
    html`<header>
<p class="small">Certificate of Analysis · ${sampleId}</p>
<div class="spread"><h1 dir="auto">${sampleName}</h1>${badge(certificate.verdict)}</div>
<p>Tested by <bdi>${lab.name}</bdi></p>
${certificate.amendment && html`<p class="amended">${certificate.amendment}</p>`}
<div class="highlights">${factList(certificate.highlights)}</div>
${files.map(({ label, url }) => html`<a class="file" href="${url}">${label}</a>`)}
</header>
${summary(sections)}
<section><h2>Sample</h2>${factList(facts)}${paragraphs(notes)}</section>
${sections.map(testSection)}
${[...clients, lab].map(partySection)}
${closing(certificate)}`,
  );
}

export function renderUnpublishedPage(labName: string): string {
  return page(
    'No results yet',
    html`<header><h1>No results yet</h1>
<p><bdi>${labName}</bdi> has not published results for this sample. They will be on this page once it has.</p>
</header>`,
  );
}

function page(title: string, content: Html): string {
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="format-detection" content="telephone=no">
<title>${title}</title>
<style>${raw(PAGE_STYLE)}</style>
</head>
<body><main>${content}</main></body>
</html>
`);
}

function badge(verdict: Verdict | null) {
  return verdict && html`<span class="badge ${verdict}">${VERDICT_LABELS[verdict]}</span>`;
}

function factList(facts: Fact[]) {
  const items = facts.map(
    ({ label, value }) => html`<div><dt>${label}</dt><dd><bdi>${value}</bdi></dd></div>`,
  );
  return items.length > 0 && html`<dl>${items}</dl>`;
}

function paragraphs(texts: string[]): Html[] {
  return texts.map((text) => html`<p class="small">${text}</p>`);
}

function summary(sections: Section[]) {
  const items = sections.map(
    ({ title, verdict }, index) =>
      html`<li class="spread"><a href="#test-${index}">${title}</a>${badge(verdict)}</li>`,
  );
  return items.length > 0 && html`<section><h2>Summary</h2><ul>${items}</ul></section>`;
}

function testSection(section: Section, index: number): Html {
  return html`<section id="test-${index}">
<h2 class="spread">${section.title} ${badge(section.verdict)}</h2>
${section.rows.length > 0 && table(section)}
${factList(section.facts)}
${paragraphs(section.notes)}
</section>`;
}

function table({ columns, rows, totals }: Section): Html {
  const headings = columns.map((column) => {
    // A zero-width space lets "mg/container" break.
    const unit = column.unit.replace('/', '/\u200b');
    return html`<th scope="col" class="${classOf(column, columns)}">${column.heading} <small>${unit}</small></th>`;
  });
  return html`<div class="scroll"><table>
<thead><tr><th scope="col">Analyte</th>${headings}</tr></thead>
<tbody>${rows.map((row) => tableRow(row, columns))}</tbody>
<tfoot>${totals.map((row) => tableRow(row, columns))}</tfoot>
</table></div>`;
}

/** A phone has no room for every column, so there the lesser ones fold under the analyte's name. */
function classOf({ kind }: Column, columns: Column[]): string {
  const crowded = columns.some((column) => column.kind === 'secondary');
  return kind === 'detail' || (kind === 'limit' && crowded) ? 'folds' : kind;
}

function tableRow({ name, cells, verdict }: Row, columns: Column[]): Html {
  const folded = columns.map((column, index) => {
    const shown = cells[index] && classOf(column, columns) === 'folds';
    return (
      shown && html`<small class="folded">${joined([column.heading, cells[index], column.unit], ' ')}</small>`
    );
  });
  return html`<tr class="${verdict}">
<th scope="row">${name} ${folded}</th>
${columns.map((column, index) => html`<td class="${classOf(column, columns)}">${cells[index]}</td>`)}
</tr>`;
}

function partySection({ role, name, lines }: Party): Html {
  return html`<section><h2>${role}</h2><p><bdi>${name}</bdi></p>${paragraphs(lines)}</section>`;
}

function closing({ signatories, sections, legend }: Certificate) {
  const signed = signatories.map(
    ({ name, title, tests }) =>
      html`<p>Signatory: ${joined([name, title], ', ')} <small>${tests}</small></p>`,
  );
  return sections.length + signed.length > 0 && html`<section>${signed}${paragraphs([legend])}</section>`;
}
