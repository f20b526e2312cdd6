import {
  type Icon,
  IconAlertOctagon,
  IconAlertTriangle,
  IconCircleMinus,
  IconFlag,
  IconFlaskOff,
  IconHandStop,
  IconPencil,
  IconUserCheck,
} from '@tabler/icons-react';
import type { CautionKind } from '../../../../shared/cautions.ts';
import type { GridCell, RunRow, RunSummary } from '../../../../shared/contract/runs.ts';
import { decimal } from '../../../../shared/decimal.ts';
import { HOLD_TITLES } from '../../../../shared/holds.ts';
import { STATE_LABELS } from '../../../../shared/workings.ts';
import { type Look, PUBLISHED_LOOK, RESULT_LOOKS } from '../../../components/status.tsx';
import { firstFew, formatClock } from '../../../format.ts';

const SHOWN_FIGURES = 4;

export const APPROVAL_LOOK: Look = { label: 'To approve', tone: 'busy', icon: IconUserCheck };

export const CAUTION_ICONS: Record<CautionKind, Icon> = {
  flagged: IconFlag,
  failing: IconAlertOctagon,
  detected: IconAlertTriangle,
  corrected: IconPencil,
  overridden: IconHandStop,
  'left-out': IconCircleMinus,
};

export const CELL_STATES: Record<GridCell['state'], string> = {
  ...STATE_LABELS,
  pending: 'Not worked out, because of a hold',
  'left-out': 'Left out',
};

const CELL_WORDS: Partial<Record<GridCell['state'], string>> = {
  'not-tested': 'NT',
  'not-detected': 'ND',
  'under-loq': '<LOQ',
  present: 'Present',
  absent: 'Absent',
  pending: 'Held',
  'left-out': 'Left out',
};

const CELL_MARKS = {
  fail: { label: 'Fails its limit', icon: CAUTION_ICONS.failing },
  unproven: { label: 'No pass', icon: IconAlertTriangle },
  qc: { label: 'Its QC did not pass', icon: IconFlaskOff },
  corrected: { label: 'Corrected', icon: CAUTION_ICONS.corrected },
  overridden: { label: 'Overridden', icon: CAUTION_ICONS.overridden },
};

export function marksOf({ verdict, marks = [] }: GridCell) {
  return [...(verdict && verdict !== 'pass' ? [verdict] : []), ...marks].map((mark) => CELL_MARKS[mark]);
}

export function needsALook(cell: GridCell): boolean {
  return marksOf(cell).length > 0 || ['pending', 'present', 'over-range'].includes(cell.state);
}

/** Short enough for a grid. Whole digits are never rounded away, and the line under the grid has them all. */
export function shortValue({ state, value = '0' }: GridCell): string {
  const word = CELL_WORDS[state];
  if (word) return word;
  const amount = decimal(value);
  const figures = Math.max(SHOWN_FIGURES, amount.trunc().abs().toFixed().length);
  return `${state === 'over-range' ? '>' : ''}${amount.toSignificantDigits(figures).toFixed()}`;
}

export function awaitsApproval({ holds }: Pick<RunRow, 'holds'>): boolean {
  return holds.length === 1 && holds[0] === 'needs-approval';
}

export function lookOfRow(row: RunRow): Look {
  const [hold, ...others] = row.holds;
  if (awaitsApproval(row))
    return row.approvedBy.length > 0 ? { ...APPROVAL_LOOK, label: 'Needs a second' } : APPROVAL_LOOK;
  if (hold)
    return { label: `${HOLD_TITLES[hold]}${others.length > 0 ? ` +${others.length}` : ''}`, tone: 'warning' };
  if (row.publication === 'same') return PUBLISHED_LOOK;
  return row.state === 'delivered' ? { ...RESULT_LOOKS.delivered, label: 'Sent' } : RESULT_LOOKS[row.state];
}

/** As the instrument's clock has it, which is in no known time zone. */
export function describeStart({ startedAt }: RunSummary): string {
  return startedAt ? formatClock(startedAt) : 'No times in the file';
}

export function someOf(names: string[]): string {
  return firstFew([...new Set(names)]);
}
