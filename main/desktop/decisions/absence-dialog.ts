import type { Absent } from './keeper.ts';
import { ABSENCE_TITLES } from './words.ts';

export const CHOICES = {
  retry: 'Try again',
  takeOver: 'Run in this app instead',
  showLogs: 'Show the logs',
  quit: 'Quit',
  close: 'Close',
} as const;
export type Choice = keyof typeof CHOICES;

const WAITING =
  'No export is read and no result is sent meanwhile. Nothing is lost, and this app keeps trying.';
const TAKING_OVER =
  'Ask IT to start it. If you run Assay Bridge in this app instead, the service cannot start until you quit.';

/** Shown in place of the window while there is no engine. */
export function absenceDialog({ kind, reason }: Absent): {
  message: string;
  detail: string;
  choices: Choice[];
} {
  const message = ABSENCE_TITLES[kind];
  if (kind !== 'service-stopped') {
    return { message, detail: `${reason}\n\n${WAITING}`, choices: ['retry', 'showLogs', 'quit', 'close'] };
  }
  const detail = `${reason} ${TAKING_OVER}\n\n${WAITING}`;
  return { message, detail, choices: ['retry', 'takeOver', 'showLogs', 'quit', 'close'] };
}
