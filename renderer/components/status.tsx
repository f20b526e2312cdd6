import {
  type Icon,
  IconAlertOctagon,
  IconAlertTriangle,
  IconBan,
  IconCircleCheck,
  IconCircleDashed,
  IconClock,
  IconFileCheck,
  IconFlaskOff,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { FolderHealth } from '../../shared/contract/overview.ts';
import type { ResultState } from '../../shared/results.ts';
import classes from './status.module.css';

const TONES = {
  good: { color: 'var(--mantine-color-teal-text)', icon: IconCircleCheck },
  busy: { color: 'var(--mantine-color-blue-text)', icon: IconClock },
  warning: { color: 'var(--app-warning)', icon: IconAlertTriangle },
  bad: { color: 'var(--mantine-color-error)', icon: IconAlertOctagon },
  quiet: { color: 'var(--mantine-color-dimmed)', icon: IconCircleDashed },
};

export interface Look {
  label: string;
  tone: keyof typeof TONES;
  icon?: Icon;
}

/** A state is always a shape and a word, as well as a colour. */
export function Status({ look, children }: { look: Look; children?: ReactNode }) {
  const { color, icon } = TONES[look.tone];
  const Shape = look.icon ?? icon;
  return (
    <span className={classes.status}>
      <Shape color={color} aria-hidden />
      {children ?? look.label}
    </span>
  );
}

export const RESULT_LOOKS: Record<ResultState, Look> = {
  held: { label: 'Held', tone: 'warning' },
  queued: { label: 'Queued', tone: 'busy' },
  delivered: { label: 'In the LIMS', tone: 'good' },
  parked: { label: 'Parked', tone: 'bad' },
  rejected: { label: 'Rejected', tone: 'quiet', icon: IconBan },
  ignored: { label: 'Not a sample', tone: 'quiet', icon: IconFlaskOff },
};

export const PUBLISHED_LOOK: Look = { label: 'Published', tone: 'good', icon: IconFileCheck };

export const FOLDER_LOOKS: Record<FolderHealth['state'], Look> = {
  starting: { label: 'Starting', tone: 'busy' },
  watching: { label: 'Watching', tone: 'good' },
  unreachable: { label: 'Unreachable', tone: 'bad' },
};
