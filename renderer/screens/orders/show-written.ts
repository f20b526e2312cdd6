import type { Written } from '../../../shared/contract/orders.ts';
import { showDone } from '../../engine/use-action.ts';

export function showWritten({ earlier }: Written, message: string): void {
  showDone(earlier ? `${message} Your earlier attempt had gone through, so it was not sent again.` : message);
}
