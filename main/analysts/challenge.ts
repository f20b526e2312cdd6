import type { Challenge } from '../../shared/analysts.ts';
import { UserError } from '../basics/errors.ts';

/** A refusal that a PIN can lift. */
export class ChallengeError extends UserError {
  readonly challenge: Challenge;

  constructor(message: string, challenge: Challenge) {
    super(message);
    this.challenge = challenge;
  }
}
