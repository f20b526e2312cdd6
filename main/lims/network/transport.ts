import { createSecureContext } from 'node:tls';
import { Agent, type Dispatcher, Pool, ProxyAgent } from 'undici';
import { UserError } from '../../basics/errors.ts';
import { LimsError } from '../errors.ts';
import {
  DEFAULT_MAX_ANSWER_BYTES,
  DEFAULT_TIMEOUT_MS,
  type NetworkOptions,
  type SystemNetwork,
} from '../options.ts';
import { hideSecrets } from '../secrets.ts';
import { isLoopback } from './addresses.ts';
import {
  describeRoute,
  explainFault,
  explainProxyRefusal,
  isUnreachable,
  PROXY_LOGIN_REQUIRED,
  proxyStatusOf,
  type Route,
} from './faults.ts';
import { type HttpAnswer, type HttpRequest, readAtMost } from './messages.ts';
import { type Environment, isLeftToSystem, proxyFor } from './proxy.ts';
import { firstChoiceOf, sendThroughSystem } from './system.ts';
import { certificatesIn, trustedAuthorities } from './trust.ts';

const CLOSED = 'The connection to the LIMS was closed before it answered.';

export interface Transport {
  /** Throws a `UserError` for an address that must not or cannot be reached. It connects to nothing. */
  routeTo(target: URL): Route;
  send(route: Route, request: HttpRequest, deadline: AbortSignal): Promise<HttpAnswer>;
  close(): Promise<void>;
}

/** Sends each request once, follows no redirect, and turns every network fault into `try-later`. */
export function openTransport(options: NetworkOptions, env: Environment): Transport {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, maxAnswerBytes = DEFAULT_MAX_ANSWER_BYTES } = options;
  const ownAuthorities = options.ca === undefined ? [] : certificatesIn(options.ca, 'The ca option');
  const dispatchers = new Map<string, Dispatcher>();
  const proxiesWantingLogin = new Set<string>();
  let closed = false;

  function openDispatcher({ target, proxy }: Route): Dispatcher {
    const usesTls = target.protocol === 'https:' || proxy?.origin.startsWith('https:');
    const ca = usesTls ? trustedAuthorities(ownAuthorities, env) : undefined;
    const connect = { timeout: timeoutMs, secureContext: ca && createSecureContext({ ca }) };
    const limits = { headersTimeout: timeoutMs, bodyTimeout: timeoutMs };
    if (!proxy) return new Agent({ ...limits, connect });
    return new ProxyAgent({
      ...limits,
      uri: proxy.origin,
      token: proxy.login ? `Basic ${proxy.login.token}` : undefined,
      requestTls: connect,
      proxyTls: connect,
      // Most proxies open a tunnel to port 443 only, so plain HTTP is handed to them to forward.
      proxyTunnel: false,
      clientFactory: (origin, poolOptions) => new Pool(origin, { ...poolOptions, ...limits }),
    });
  }

  async function exchange(route: Route, request: HttpRequest, signal: AbortSignal): Promise<HttpAnswer> {
    const { origin } = route.target;
    const key = describeRoute(route);
    const dispatcher = dispatchers.get(key) ?? openDispatcher(route);
    dispatchers.set(key, dispatcher);
    const { statusCode: status, headers, body } = await dispatcher.request({ ...request, origin, signal });
    return {
      status,
      header: (name) => [headers[name]].flat()[0],
      body: await readAtMost(body, maxAnswerBytes),
    };
  }

  /** Null if the proxy is down or wants a login. The request has then gone no further, and may be sent anew. */
  async function exchangeIfLetThrough(route: Route, request: HttpRequest, signal: AbortSignal) {
    const proxy = route.proxy?.origin ?? '';
    if (proxiesWantingLogin.has(proxy)) return null;
    try {
      const answer = await exchange(route, request, signal);
      if (answer.status !== PROXY_LOGIN_REQUIRED) return answer;
    } catch (error) {
      if (isUnreachable(error)) return null;
      if (proxyStatusOf(error) !== PROXY_LOGIN_REQUIRED) throw error;
    }
    proxiesWantingLogin.add(proxy);
    return null;
  }

  /** The system is asked each time, since a laptop changes networks. Its proxy is noted in `route`. */
  async function exchangeAsSystemSays(
    system: SystemNetwork,
    route: Route,
    request: HttpRequest,
    signal: AbortSignal,
  ): Promise<HttpAnswer> {
    const choice = firstChoiceOf(await system.resolveProxy(route.target.origin));
    signal.throwIfAborted();
    if (choice === 'direct') return exchange(route, request, signal);
    if (choice !== 'system-only') {
      route.proxy = choice;
      const answer = await exchangeIfLetThrough(route, request, signal);
      if (answer) return answer;
    }
    const { status, headers, body } = await sendThroughSystem(system, route.target.origin, request, signal);
    // Chromium refuses to give the page that came with a tunnel's refusal.
    const bytes = await readAtMost(status === PROXY_LOGIN_REQUIRED ? null : body, maxAnswerBytes);
    return { status, header: (name) => headers.get(name) ?? undefined, body: bytes };
  }

  function explain(error: unknown, route: Route, deadline: AbortSignal): string {
    if (closed) return CLOSED;
    if (deadline.aborted)
      return `The LIMS at ${describeRoute(route)} did not answer within ${timeoutMs / 1000} s.`;
    return hideSecrets(explainFault(error, route), Object.values(route.proxy?.login ?? {}));
  }

  return {
    routeTo(target) {
      const route = { target, proxy: proxyFor(target, options.proxy, env) };
      const staysOnThisPc = isLoopback(target) && (!route.proxy || isLoopback(route.proxy));
      if (target.protocol === 'https:' || staysOnThisPc || options.allowHttp) return route;
      throw new UserError(
        `${describeRoute(route)} is plain HTTP, which others on the network can read. Use an https address, ` +
          'or allow plain HTTP in the connection settings.',
      );
    },

    async send(plannedRoute, request, deadline) {
      if (closed) throw new LimsError('try-later', CLOSED);
      const route = { ...plannedRoute };
      const system = isLeftToSystem(route.target, options.proxy, env) && options.system;
      try {
        const answer = await untilAborted(
          deadline,
          system
            ? exchangeAsSystemSays(system, route, request, deadline)
            : exchange(route, request, deadline),
        );
        if (answer.status !== PROXY_LOGIN_REQUIRED) return answer;
        throw new LimsError('try-later', explainProxyRefusal(answer.status, route));
      } catch (error) {
        // The error is not kept as a cause: it can hold the request's headers.
        throw error instanceof LimsError
          ? error
          : new LimsError('try-later', explain(error, route, deadline));
      }
    },

    async close() {
      closed = true;
      await Promise.all([...dispatchers.values()].map((dispatcher) => dispatcher.destroy()));
    },
  };
}

/** undici heeds a signal only once it is connected. It then drops the request unsent. */
function untilAborted<Value>(signal: AbortSignal, work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(signal.reason);
    if (signal.aborted) giveUp();
    signal.addEventListener('abort', giveUp);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
  });
}
