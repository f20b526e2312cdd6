import type { ResultSummary } from '../../../shared/contract/results.ts';
import { type Look, PUBLISHED_LOOK, RESULT_LOOKS } from '../../components/status.tsx';

export function nameOf({ sample, nameInFile }: ResultSummary): string {
  return sample?.id ?? (nameInFile || 'No name in the file');
}

export function lookOfResult({ state, publication }: ResultSummary): Look {
  if (state !== 'delivered') return RESULT_LOOKS[state];
  return publication === 'same'
    ? PUBLISHED_LOOK
    : { ...RESULT_LOOKS.delivered, label: 'In the LIMS as draft' };
}
