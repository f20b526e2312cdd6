import { Notification } from 'electron';
import type { Notice } from '../decisions/notices.ts';
import { icon } from './icons.ts';

const MOST_KEPT = 50;

/** One that has been collected no longer hears its click, which may come hours later from the system's list. */
const kept: Notification[] = [];

export function notify({ title, body, path }: Notice, open: (path: string) => void): void {
  if (!Notification.isSupported()) return;
  const notification = new Notification({ title, body, icon: icon('app') });
  notification.on('click', () => open(path)).show();
  if (kept.push(notification) > MOST_KEPT) kept.shift();
}
