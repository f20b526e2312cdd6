import { z } from 'zod';
import { headerPrefixSchema } from '../../shared/settings.ts';
import { UserError } from '../basics/errors.ts';

export const DEFAULT_TIMEOUT_MS = 30_000;
export const DEFAULT_MAX_ANSWER_BYTES = 64 * 1024 * 1024;

const MAX_TIMEOUT_MS = 24 * 60 * 60 * 1000;

/** The operating system's way onto the network, in the shape of Electron's `Session`. */
export interface SystemNetwork {
  /** As a PAC file answers: `PROXY gate:8080;DIRECT`. */
  resolveProxy(url: string): Promise<string>;
  fetch(url: string, init: SystemRequest): Promise<SystemAnswer>;
}

interface SystemRequest {
  method: string;
  headers: Record<string, string>;
  body: ArrayBuffer | undefined;
  redirect: 'manual';
  signal: AbortSignal;
}

export interface SystemAnswer {
  status: number;
  headers: { get(name: string): string | null };
  body: AsyncIterable<Uint8Array> | null;
}

export interface NetworkOptions {
  /** Allows plain HTTP to another computer. */
  allowHttp?: boolean;
  /** Like `http://proxy.example.com:8080`, or false for none. If absent, the environment decides. */
  proxy?: string | false;
  /** Asked for the proxy where neither `proxy` nor the environment names one. */
  system?: SystemNetwork;
  /** The certificates of the lab's own authority, as PEM or DER. They are trusted beside the usual ones. */
  ca?: string | Uint8Array;
  /** For a whole call: any wait, connecting, any repeat, and the last byte. */
  timeoutMs?: number;
  maxAnswerBytes?: number;
}

export interface LimsClientOptions extends NetworkOptions {
  url: string;
  apiKey: string;
  /** Left out only for a key whose signing is switched off. */
  apiSecret?: string;
  headerPrefix?: string;
}

const optionsSchema = z.object({
  url: z.string(),
  apiKey: z.string().regex(/^[ -~]+$/, 'must not be empty, or hold a line break or an accent'),
  apiSecret: z.string().optional(),
  headerPrefix: headerPrefixSchema.optional(),
  allowHttp: z.boolean().optional(),
  proxy: z.union([z.string(), z.literal(false)]).optional(),
  system: z.custom<SystemNetwork>(isSystemNetwork, 'must have resolveProxy and fetch').optional(),
  ca: z.union([z.string(), z.instanceof(Uint8Array)]).optional(),
  timeoutMs: z.int().positive().max(MAX_TIMEOUT_MS).optional(),
  maxAnswerBytes: z.int().positive().optional(),
});

function isSystemNetwork(value: unknown): boolean {
  return value instanceof Object && 'resolveProxy' in value && 'fetch' in value;
}

/** Scripts are often plain JavaScript, and take their key from a variable that may not be set. */
export function checkedOptions(options: LimsClientOptions): LimsClientOptions {
  const parsed = optionsSchema.safeParse(options);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(
    ({ path, message }) => `${path.join('.') || 'options'}: ${message}.`,
  );
  throw new UserError(`The LIMS client cannot be set up. ${faults.join(' ')}`);
}
