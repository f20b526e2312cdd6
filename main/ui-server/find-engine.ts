import { createHmac, randomUUID } from 'node:crypto';
import { TOKEN_PARAMETER } from '../../shared/contract/paths.ts';
import { LOOPBACK } from '../basics/listen.ts';
import { type EngineNote, readEngineNote } from './engine-note.ts';
import { readToken } from './token.ts';

export const IDENTITY_PATH = '/identity';
const ANSWER_WITHIN_MS = 5000;

export interface RunningEngine {
  startedBy: EngineNote['startedBy'];
  url: string;
}

/** Holds the token, in its fragment. */
export function uiUrl(port: number, token: string): string {
  return `http://${LOOPBACK}:${port}/#${TOKEN_PARAMETER}=${token}`;
}

/** Shows that a listener knows the token. With its port, so that another cannot pass the proof on as its own. */
export function proofOfIdentity(token: string, port: number, challenge: string): string {
  return createHmac('sha256', token).update(`${port} ${challenge}`).digest('hex');
}

/**
 * The engine that is running on a data folder, if any. Another user's program may have taken its port since,
 * so the listener must prove itself before it is shown the token. Nothing is written.
 */
export async function findEngine(dataDir: string): Promise<RunningEngine | null> {
  const note = readEngineNote(dataDir);
  const token = note && readToken(dataDir);
  if (!note || !token) return null;

  const { port, startedBy } = note;
  const challenge = randomUUID();
  const answer = await fetch(`http://${LOOPBACK}:${port}${IDENTITY_PATH}?challenge=${challenge}`, {
    method: 'HEAD',
    redirect: 'error',
    signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
  }).catch(() => null);
  const isOurs = answer?.headers.get('Proof') === proofOfIdentity(token, port, challenge);
  return isOurs ? { startedBy, url: uiUrl(port, token) } : null;
}
