import { codeOf, messageOf } from '../../basics/errors.ts';
import { type ProxyServer, proxyVariableFor } from './proxy.ts';

const CUT = 'the connection was cut';
const NOT_ACCEPTED = 'it did not accept the connection in time';

const NETWORK_CAUSES: Record<string, string> = {
  ECONNREFUSED: 'nothing is listening at that address',
  ECONNRESET: CUT,
  EPIPE: CUT,
  UND_ERR_SOCKET: CUT,
  UND_ERR_PRX_CONN: CUT,
  ENOTFOUND: 'its name was not found',
  EAI_AGAIN: 'its name could not be looked up',
  EHOSTUNREACH: 'there is no route to it',
  ENETUNREACH: 'the network is down',
  ETIMEDOUT: NOT_ACCEPTED,
  UND_ERR_CONNECT_TIMEOUT: NOT_ACCEPTED,
  ERR_SSL_WRONG_VERSION_NUMBER: 'it does not speak HTTPS on that port',
  ERR_SSL_PACKET_LENGTH_TOO_LONG: 'it does not speak HTTPS on that port',
};

/** Electron's fetch gives its causes in its messages only. */
const SYSTEM_CAUSES: [RegExp, string][] = [
  [
    /ERR_TUNNEL_CONNECTION_FAILED/,
    "the proxy did not accept this account's sign-in, or does not allow the address",
  ],
  [/ERR_PROXY_CONNECTION_FAILED/, 'the proxy is not answering'],
  [/ERR_CERT_/, "this PC's own certificate store does not trust it"],
  [/Redirect was cancelled/, 'it answered with a redirect, which is never followed'],
];

const UNTRUSTED =
  "is not signed by an authority that this PC trusts. If the lab has its own certificate authority, or its network inspects HTTPS, get that authority's certificate from IT and name it as the CA file in the connection settings (in a script, the ca option)";
const OUT_OF_DATE = "has expired or is not valid yet. Check this PC's clock, or have the certificate renewed";
const OTHER_NAME = 'is made out to another name. Use the name on the certificate in the address';

const CERTIFICATE_FAULTS: Record<string, string> = {
  DEPTH_ZERO_SELF_SIGNED_CERT: UNTRUSTED,
  SELF_SIGNED_CERT_IN_CHAIN: UNTRUSTED,
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: UNTRUSTED,
  UNABLE_TO_GET_ISSUER_CERT: UNTRUSTED,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: UNTRUSTED,
  CERT_SIGNATURE_FAILURE: UNTRUSTED,
  CERT_UNTRUSTED: UNTRUSTED,
  CERT_HAS_EXPIRED: OUT_OF_DATE,
  CERT_NOT_YET_VALID: OUT_OF_DATE,
  ERR_TLS_CERT_ALTNAME_INVALID: OTHER_NAME,
  UND_ERR_PRX_TLS: OTHER_NAME,
};

export const PROXY_LOGIN_REQUIRED = 407;

export interface Route {
  target: URL;
  proxy: ProxyServer | null;
}

export function describeRoute({ target, proxy }: Route): string {
  return proxy ? `${target.origin} (through the proxy ${proxy.origin})` : target.origin;
}

/** Why a request got no answer, and what to do about it. */
export function explainFault(error: unknown, route: Route): string {
  const code = codeOf(error) ?? '';
  const certificateFault = CERTIFICATE_FAULTS[code];
  if (certificateFault) return `The certificate of ${describeRoute(route)} ${certificateFault}.`;

  const proxyStatus = proxyStatusOf(error);
  if (proxyStatus) return explainProxyRefusal(proxyStatus, route);

  const systemCause = SYSTEM_CAUSES.find(([words]) => words.test(messageOf(error)))?.[1];
  const cause = NETWORK_CAUSES[code] ?? systemCause ?? messageOf(error).trim();
  const suspects = route.proxy ? "the proxy's address" : 'its address';
  return `The LIMS at ${describeRoute(route)} cannot be reached: ${cause}. Check ${suspects} and the network.`;
}

/** undici gives a proxy's status in its message only. */
export function proxyStatusOf(error: unknown): number | null {
  return Number(/^Proxy .*\((\d{3})\)/.exec(messageOf(error))?.[1]) || null;
}

/** Whether no connection was made at all, so that nothing can have been sent. */
export function isUnreachable(error: unknown): boolean {
  const [first = error] = error instanceof AggregateError ? error.errors : [];
  const call = first instanceof Error && 'syscall' in first ? first.syscall : undefined;
  return call === 'connect' || call === 'getaddrinfo';
}

export function explainProxyRefusal(status: number, { target, proxy }: Route): string {
  const who = proxy ? `The proxy ${proxy.origin}` : 'A proxy on the network';
  if (status !== PROXY_LOGIN_REQUIRED) {
    return `${who} did not connect to ${target.origin} (HTTP ${status}). Check the address, or ask IT to allow it.`;
  }
  const fault = proxy?.login
    ? 'did not accept the user name and password'
    : 'asks for a user name and password';
  const example = (proxy?.origin ?? 'http://proxy.example.com:8080').replace('://', '://USER:PASSWORD@');
  return (
    `${who} ${fault} (HTTP 407). Set the environment variable ${proxyVariableFor(target)} to ${example} ` +
    'and start again. If it takes only a Windows sign-in (NTLM or Kerberos), leave the proxy to Windows and use ' +
    'the desktop app, or ask IT to let the LIMS through without one.'
  );
}
