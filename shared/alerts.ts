import type { Alert } from './contract/overview.ts';

interface AlertLook {
  kind: Alert['kind'];
  title: string;
  color: 'red' | 'yellow';
  /** The screen on which it is put right. */
  link?: { href: string; label: string };
}

const SETTINGS = { href: '/settings', label: 'Open settings' };
const REVIEW = { href: '/review', label: 'Open Review' };

/** The gravest first. */
export const ALERT_LOOKS: AlertLook[] = [
  { kind: 'disk', title: 'The disk is full', color: 'red' },
  {
    kind: 'connection',
    title: 'The LIMS refuses this app',
    color: 'red',
    link: { ...SETTINGS, href: '/settings/connection' },
  },
  {
    kind: 'parked',
    title: 'Not delivered',
    color: 'red',
    link: { href: '/outbox', label: 'Open the Outbox' },
  },
  { kind: 'flagged', title: 'In the LIMS, and in doubt', color: 'red', link: REVIEW },
  {
    kind: 'outdated',
    title: 'Published, and since changed',
    color: 'red',
    link: { href: '/orders', label: 'Open Orders' },
  },
  { kind: 'folder', title: 'An export folder cannot be reached', color: 'yellow', link: SETTINGS },
  { kind: 'resending', title: 'Results keep being erased', color: 'yellow' },
  { kind: 'backup', title: 'No backup was made', color: 'yellow' },
];
