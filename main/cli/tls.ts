import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import { codeOf, messageOf, UserError } from '../basics/errors.ts';
import type { Tls } from '../basics/listen.ts';
import { isLoopback } from '../lims/network/addresses.ts';

const READ_FAILURES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'this user may not read it',
};

/** Reads a certificate and its key, and checks that they can serve. An expired one serves, with a warning. */
export function readTlsFiles(certFile: string, keyFile: string, warn: (message: string) => void): Tls {
  const tls = { cert: readPem(certFile, '--tls-cert'), key: readPem(keyFile, '--tls-key') };
  const certificate = orRefuse(
    () => new X509Certificate(tls.cert),
    `${certFile} is not a certificate. Give --tls-cert a PEM file, which holds "BEGIN CERTIFICATE".`,
  );
  const key = orRefuse(
    () => createPrivateKey({ key: tls.key, passphrase: '' }),
    `${keyFile} is not a private key, or has a passphrase. Give --tls-key a PEM file without one.`,
  );
  if (!certificate.checkPrivateKey(key)) {
    throw new UserError(
      `${keyFile} is not the key of ${certFile}. Give the key that the certificate was made with; in a chain, the server's certificate comes first.`,
    );
  }
  try {
    createSecureContext(tls);
  } catch (error) {
    throw new UserError(`${certFile} cannot be used for TLS (${messageOf(error)}). Make a new certificate.`);
  }
  if (Date.parse(certificate.validTo) < Date.now()) {
    warn(`${certFile} expired on ${certificate.validTo}, so benches will refuse it. Renew it and restart.`);
  }
  return tls;
}

export function plainHttpWarning(host: string, tls: Tls | undefined): string | null {
  if (tls || isLoopback({ hostname: host })) return null;
  return `Plain HTTP on ${host} lets anyone on the network read the lab's results. Give --tls-cert and --tls-key.`;
}

export function readPem(file: string, option: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    const cause = READ_FAILURES[codeOf(error) ?? ''] ?? messageOf(error);
    throw new UserError(`Cannot read ${file}: ${cause}. Check ${option}.`);
  }
}

function orRefuse<Value>(parse: () => Value, message: string): Value {
  try {
    return parse();
  } catch {
    throw new UserError(message);
  }
}
