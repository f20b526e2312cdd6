import { Notification } from 'electron';
import type { Log } from '../../data-folder/log.ts';
import type { Notice } from '../decisions/notices.ts';
import { icon } from './icons.ts';

const MOST_KEPT = 50;

/** One that has been collected no longer hears its click, which may come hours later from the system's list. */
const kept: Notification[] = [];

export function notify(
  { title, body, path }: Notice,
  { open, log }: { open(path: string): void; log: Log },
): void {
  if (!Notification.isSupported()) return;
  const notification = new Notification({ title, body, icon: icon('app') });
  notification.on('failed', (_event, cause) => log.warn({ title, cause }, 'A notification was not shown'));
  notification.on('click', () => open(path)).show();
  if (kept.push(notification) > MOST_KEPT) kept.shift();
}
