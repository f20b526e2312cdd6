import { notFound } from '../api-error.ts';
import { PUBLIC_PAGE_HEADERS, renderPublicPage, renderUnpublishedPage } from '../certificate/page.ts';
import { renderCertificate } from '../certificate/pdf.ts';
import type { CertificateSource } from '../certificate/source.ts';
import {
  bytesOf,
  type FileRow,
  filesIn,
  filesOf,
  findFile,
  keepRendering,
  sourceOf,
} from '../database/files.ts';
import { findSubmission } from '../database/lab-data.ts';
import { findPublicSample, subjectOf } from '../database/samples.ts';
import { downloadHeaders } from '../files/download-headers.ts';
import { checkLink, urlOf } from '../files/links.ts';
import type { PublicCall, PublicRoute } from '../http/route.ts';
import { certificateSource } from '../records/certificate-source.ts';

function samplePage(call: PublicCall): string {
  const { database } = call;
  const sample = findPublicSample(database, call.id);
  if (!sample) throw notFound('sample');
  const published = findSubmission(database, sample.number, 'published');
  const all = filesOf(database, subjectOf(sample));
  const files = [...filesIn(all, 'coa', 'published'), ...filesIn(all, 'coa_addition', 'published')].map(
    (file) => ({ label: file.kind === 'coa' ? 'Certificate (PDF)' : file.filename, url: urlOf(call, file) }),
  );
  if (!published && files.length === 0) return renderUnpublishedPage(sample.lab_name);
  return renderPublicPage({ source: certificateSource(call, sample, published), files });
}

function getSamplePage(call: PublicCall): Response {
  const page = call.database.transaction(samplePage).deferred(call);
  return new Response(page, { headers: PUBLIC_PAGE_HEADERS });
}

async function getFile(call: PublicCall): Promise<Response> {
  const file = findFile(call.database, call.id);
  if (!file) throw notFound('file');
  checkLink(file, call.query, call.now);
  const bytes = bytesOf(call.database, file) ?? (await render(call, file));
  return new Response(bytes, {
    headers: { ...downloadHeaders(file), 'content-length': String(bytes.length) },
  });
}

/** A CoA is rendered at its first download, so that a submission stays quick, and then never again. */
async function render({ database }: PublicCall, file: FileRow): Promise<Buffer> {
  keepRendering(database, file, await renderCertificate(sourceOf<CertificateSource>(database, file)));
  const bytes = bytesOf(database, file);
  // The draft was replaced meanwhile.
  if (!bytes) throw notFound('file');
  return bytes;
}

export const PUBLIC_ROUTES: PublicRoute[] = [
  { path: '/samples/:id', handle: getSamplePage },
  { path: '/files/:id', handle: getFile },
];
