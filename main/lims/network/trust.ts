import { X509Certificate } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import tls from 'node:tls';
import { codeOf, messageOf, UserError } from '../../basics/errors.ts';
import type { Environment } from './proxy.ts';

const MAX_CA_FILE_BYTES = 4 * 1024 * 1024;
const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** Node 20 lacks this function. */
const newerTls: typeof tls & { getCACertificates?(store: 'default' | 'system'): string[] } = tls;

/** Each certificate in PEM text or in a DER file. Node itself would pass over a broken one in silence. */
export function certificatesIn(content: string | Uint8Array, source: string): string[] {
  const bytes = Buffer.from(content);
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  const certificates = bytes.toString(isUtf16 ? 'utf16le' : 'utf8').match(PEM_CERTIFICATE) ?? [bytes];
  try {
    return certificates.map((certificate) => new X509Certificate(certificate).toString());
  } catch {
    throw new UserError(
      `${source} does not hold a certificate that can be read. ` +
        "It must hold the certificate authority's certificate, as in a .pem, .crt or .cer file.",
    );
  }
}

/** The certificates in a file, as PEM text. */
export function readCaFile(path: string): string {
  let bytes: Buffer;
  try {
    const entry = statSync(path);
    if (!entry.isFile() || entry.size > MAX_CA_FILE_BYTES) throw new Error('it is not a certificate file');
    bytes = readFileSync(path);
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error);
    throw new UserError(`The CA file ${path} cannot be read: ${cause}.`);
  }
  return certificatesIn(bytes, `The CA file ${path}`).join('');
}

/** Naming any authority makes Node forget its own, so they are all listed. Undefined leaves Node's as they are. */
export function trustedAuthorities(own: string[], env: Environment): string[] | undefined {
  if (newerTls.getCACertificates) {
    return [...newerTls.getCACertificates('default'), ...newerTls.getCACertificates('system'), ...own];
  }
  return own.length > 0 ? [...tls.rootCertificates, ...extraAuthorities(env), ...own] : undefined;
}

function extraAuthorities({ NODE_EXTRA_CA_CERTS: path }: Environment): string[] {
  try {
    return path ? [readCaFile(path)] : [];
  } catch {
    // Node warned of this file when it started, and went on without it.
    return [];
  }
}
