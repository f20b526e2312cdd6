import type { CertificateSource } from '../certificate/source.ts';
import { type FileRow, sourceOf } from '../database/files.ts';
import { getSample } from '../database/samples.ts';
import { refreshDraftCoa } from '../drafts.ts';
import type { Call } from './call.ts';

const GENERATED_DRAFTS = `
  SELECT f.* FROM files f JOIN orders o ON o.number = f.order_number
  WHERE f.kind = 'coa' AND f.state = 'draft' AND f.generated AND ? IN (o.lab_id, o.client_id)`;

/**
 * Makes the draft certificates of a lab or a client anew, or completing an order would publish its old details.
 * Each keeps the address in its QR code, unless `publicUrl` gives another.
 */
export function refreshDraftCertificates(
  call: Call,
  organizationId: number,
  publicUrl?: string | null,
): void {
  const { database, time } = call;
  const stamp = { userId: 0, userName: 'LIMS set-up', time };
  const drafts = database.prepare<[number], FileRow & { sample_number: number }>(GENERATED_DRAFTS);
  for (const draft of drafts.all(organizationId)) {
    const printedUrl = sourceOf<CertificateSource>(database, draft).publicUrl;
    const origin = publicUrl ?? printedUrl.replace(/\/samples\/[^/]+$/, '');
    const view = { database, origin, readBack: 'report', now: new Date() } as const;
    refreshDraftCoa(view, getSample(database, draft.sample_number), stamp);
  }
}
