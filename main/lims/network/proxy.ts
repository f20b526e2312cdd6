import { BlockList, isIP } from 'node:net';
import { unescape as percentDecoded } from 'node:querystring';
import { UserError } from '../../basics/errors.ts';
import { isLoopback, webUrlOf } from './addresses.ts';

export type Environment = Record<string, string | undefined>;

export interface ProxyServer {
  /** Without the user name and password, so it is safe to show. */
  origin: string;
  hostname: string;
  login: { password: string; token: string } | null;
}

/** The proxy through which to reach `target`, or null for none. `chosen` overrides the environment. */
export function proxyFor(
  target: URL,
  chosen: string | false | undefined,
  env: Environment,
): ProxyServer | null {
  if (chosen === false) return null;
  if (chosen) return withLoginFrom(env, checkedProxy(chosen, 'The proxy'));
  if (goesDirect(target, env)) return null;
  const name = proxyVariableFor(target);
  const address = variable(env, name);
  return address ? checkedProxy(address, name) : null;
}

/** Whether neither `chosen` nor the environment says how to reach `target`. */
export function isLeftToSystem(target: URL, chosen: string | false | undefined, env: Environment): boolean {
  return chosen !== false && !goesDirect(target, env) && !proxyFor(target, chosen, env);
}

function goesDirect(target: URL, env: Environment): boolean {
  return isLoopback(target) || isExempt(target, variable(env, 'NO_PROXY'));
}

export function proxyVariableFor({ protocol }: URL): string {
  return protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
}

function variable(env: Environment, name: string): string {
  return (env[name.toLowerCase()] || env[name] || '').trim();
}

/** The message never quotes the address, which may hold a password. */
function checkedProxy(address: string, source: string): ProxyServer {
  const proxy = proxyOf(address);
  if (proxy) return proxy;
  throw new UserError(
    `${source} must be an address like http://proxy.example.com:8080. SOCKS and PAC files are not supported. ` +
      'In a password, write # as %23, / as %2F and ? as %3F.',
  );
}

export function proxyOf(address: string): ProxyServer | null {
  const url = webUrlOf(address.includes('://') ? address : `http://${address}`);
  // With an unescaped / ? or #, the start of a password would be taken for the proxy's port.
  if (url?.pathname !== '/' || url.search || url.hash) return null;
  const password = percentDecoded(url.password);
  const token = Buffer.from(`${percentDecoded(url.username)}:${password}`).toString('base64');
  return { origin: url.origin, hostname: url.hostname, login: url.username ? { password, token } : null };
}

/** Settings hold no secret, so the login comes from a variable that names the same proxy. */
function withLoginFrom(env: Environment, proxy: ProxyServer): ProxyServer {
  if (proxy.login) return proxy;
  const named = ['HTTPS_PROXY', 'HTTP_PROXY'].map((name) => proxyOf(variable(env, name)));
  return named.find((other) => other?.origin === proxy.origin && other.login) ?? proxy;
}

function isExempt(target: URL, noProxy: string): boolean {
  const host = target.hostname.replace(/^\[|\]$/g, '');
  const port = target.port || (target.protocol === 'https:' ? '443' : '80');
  return noProxy
    .toLowerCase()
    .split(/[\s,;]+/)
    .some((entry) => {
      if (entry === '*' || entry === host) return true;
      if (entry.includes('/')) return isInRange(host, entry);
      const [, name = '', onlyPort = port] = /^(?:\*?\.)?\[?(.+?)\]?(?::(\d+))?$/.exec(entry) ?? [];
      return (
        onlyPort === port && (host === name || (!isIP(host) && name !== '' && host.endsWith(`.${name}`)))
      );
    });
}

/** `range` is like `10.0.0.0/8`. */
function isInRange(host: string, range: string): boolean {
  const [network = '', bits = ''] = range.split('/');
  const version = isIP(host);
  const mostBits = version === 4 ? 32 : 128;
  if (!version || isIP(network) !== version || !/^\d+$/.test(bits) || Number(bits) > mostBits) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const addresses = new BlockList();
  addresses.addSubnet(network, Number(bits), family);
  return addresses.check(host, family);
}
