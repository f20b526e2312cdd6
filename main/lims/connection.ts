import { type Envelope, envelopeOf, failureOf, serverTimeOf } from './answers.ts';
import type { LimsError } from './errors.ts';
import { baseUrlOf } from './network/addresses.ts';
import type { Route } from './network/faults.ts';
import type { HttpAnswer, HttpRequest } from './network/messages.ts';
import { openTransport, type Transport } from './network/transport.ts';
import { checkedOptions, DEFAULT_TIMEOUT_MS, type LimsClientOptions } from './options.ts';
import { type Call, pairsOf, signedRequest } from './request.ts';
import { Pause, retryAfterOf } from './retry-after.ts';
import type { Tilde } from './signing.ts';

interface Reply {
  body: Envelope | null;
  raw: string;
  signedAt: number;
}

interface Deadline {
  signal: AbortSignal;
  /** On the clock of `performance.now()`. */
  at: number;
}

interface Refusal {
  failure: LimsError;
  /** Whether the LIMS said what time it is. */
  toldTime: boolean;
}

type Remedy = 'correct-clock' | 'escape-tilde' | 'wait';

/** Signs and sends calls, keeping time with the server. Its fields are private, so printing it shows no secret. */
export class Connection {
  readonly #options: LimsClientOptions;
  readonly #transport: Transport;
  readonly #route: Route;
  readonly #pause = new Pause();
  readonly #inFlight = new Set<AbortController>();
  #clockOffsetMs = 0;

  constructor(options: LimsClientOptions) {
    this.#options = checkedOptions(options);
    this.#transport = openTransport(this.#options, process.env);
    this.#route = this.#transport.routeTo(baseUrlOf(this.#options.url));
  }

  get clockOffsetMs(): number {
    return this.#clockOffsetMs;
  }

  /** Tries each remedy once at most. */
  call(relativeCall: Call): Promise<Reply> {
    const call = {
      ...relativeCall,
      path: this.#route.target.pathname.replace(/\/+$/, '') + relativeCall.path,
    };
    return this.#withDeadline(async (deadline) => {
      const tried = new Set<Remedy>();
      while (true) {
        const outcome = await this.#attempt(call, tried.has('escape-tilde') ? '%7E' : '~', deadline);
        if ('reply' in outcome) return outcome.reply;
        const remedy = this.#remedyFor(call, outcome, deadline);
        if (!remedy || tried.has(remedy)) throw outcome.failure;
        tried.add(remedy);
      }
    });
  }

  /** Gets a file's address, which may be another host's, and so is never shown the key. */
  async fetch(url: URL): Promise<HttpAnswer> {
    const route = this.#transport.routeTo(url);
    const request: HttpRequest = { method: 'GET', path: url.pathname + url.search, headers: {} };
    return this.#withDeadline((deadline) => this.#send(route, () => request, deadline));
  }

  close(): Promise<void> {
    const closed = this.#transport.close();
    for (const call of this.#inFlight) call.abort();
    return closed;
  }

  /** One deadline for the whole call, because an answer that trickles in never trips an idle time-out. */
  async #withDeadline<Value>(work: (deadline: Deadline) => Promise<Value>): Promise<Value> {
    const { timeoutMs = DEFAULT_TIMEOUT_MS } = this.#options;
    const call = new AbortController();
    const timer = setTimeout(() => call.abort(), timeoutMs);
    this.#inFlight.add(call);
    try {
      return await work({ signal: call.signal, at: performance.now() + timeoutMs });
    } finally {
      clearTimeout(timer);
      this.#inFlight.delete(call);
    }
  }

  /** The request is made after any wait, so that its timestamp is fresh. */
  async #send(route: Route, makeRequest: () => HttpRequest, deadline: Deadline): Promise<HttpAnswer> {
    await this.#pause.waitOut(deadline.at, deadline.signal);
    const answer = await this.#transport.send(route, makeRequest(), deadline.signal);
    this.#pause.extendBy(retryAfterOf(answer) ?? 0);
    return answer;
  }

  async #attempt(call: Call, tilde: Tilde, deadline: Deadline): Promise<{ reply: Reply } | Refusal> {
    let signedAt = 0;
    const sign = () => {
      signedAt = call.signedAt ?? Math.floor((Date.now() + this.#clockOffsetMs) / 1000);
      return signedRequest({ ...call, signedAt }, this.#options, tilde);
    };
    const answer = await this.#send(this.#route, sign, deadline);
    const raw = new TextDecoder().decode(answer.body);
    const body = envelopeOf(raw);
    const { apiKey, apiSecret = '' } = this.#options;
    const failure = failureOf(answer, body, [
      apiKey,
      apiSecret,
      ...Object.values(this.#route.proxy?.login ?? {}),
    ]);
    if (!failure) return { reply: { body, raw, signedAt } };

    const serverTime = body && failure.code === 'request_too_old' ? serverTimeOf(body) : null;
    if (serverTime !== null) this.#clockOffsetMs = serverTime - Date.now();
    return { failure, toldTime: serverTime !== null };
  }

  /** A write goes again only after the LIMS refused its signature or timestamp, which it checks before it acts. */
  #remedyFor(call: Call, { failure, toldTime }: Refusal, deadline: Deadline): Remedy | null {
    const changesNothing = call.method === 'GET' || call.repeatable;
    const { code, status, kind, retryAfterMs } = failure;
    if (code === 'request_too_old') {
      const turnedAway = status === 400 && toldTime && call.signedAt === undefined;
      return changesNothing || turnedAway ? 'correct-clock' : null;
    }
    if (code === 'invalid_signature' && status === 401) {
      const signedText = [call.path, this.#options.apiKey, ...pairsOf(call).flat()].join();
      return signedText.includes('~') ? 'escape-tilde' : null;
    }
    const askedToWait = kind === 'try-later' && retryAfterMs !== null;
    return changesNothing && askedToWait && this.#pause.isShort(deadline.at) ? 'wait' : null;
  }
}
