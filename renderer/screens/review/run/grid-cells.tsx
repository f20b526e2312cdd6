import { Checkbox, UnstyledButton } from '@mantine/core';
import { memo } from 'react';
import { CAUTION_LABELS } from '../../../../shared/cautions.ts';
import type { GridCell } from '../../../../shared/contract/runs.ts';
import { paddingOf } from '../../../components/figure.tsx';
import { Status } from '../../../components/status.tsx';
import { type Row, useOpenRun } from './open-run.ts';
import classes from './run.module.css';
import { canTick, type Ticks } from './use-ticks.ts';
import { CAUTION_ICONS, lookOfRow, marksOf, shortValue } from './words.ts';

// Both are memoised, since the grid is drawn again at every move of its cursor.

export const RowHead = memo(function RowHead({ row, ticks }: { row: Row; ticks: Ticks }) {
  const { openResult } = useOpenRun();
  const look = lookOfRow(row);
  return (
    <div>
      <Checkbox
        aria-label={`Tick ${row.title}`}
        tabIndex={-1}
        disabled={!canTick(row)}
        checked={ticks.rows.includes(row)}
        onChange={() => ticks.toggle(row)}
      />
      <UnstyledButton
        className={classes.name}
        tabIndex={-1}
        title={row.title}
        onClick={() => openResult(row.id)}
      >
        {row.title}
      </UnstyledButton>
      <span className={classes.state} title={look.label}>
        <Status look={look} />
      </span>
      <span className={classes.marks}>
        {[...new Set(row.cautions.map(({ kind }) => kind))].map((kind) => {
          const Shape = CAUTION_ICONS[kind];
          return <Shape key={kind} role="img" title={CAUTION_LABELS[kind]} />;
        })}
      </span>
    </div>
  );
});

/** `fractionWidth` is its column's, so that the points line up. */
export const Value = memo(function Value({
  cell,
  fractionWidth,
}: {
  cell: GridCell | undefined;
  fractionWidth: number;
}) {
  if (!cell) return null;
  const marks = marksOf(cell);
  const text = shortValue(cell);
  const padding = /\d$/.test(text) ? paddingOf(text, fractionWidth) : '';
  return (
    <div
      className={classes.value}
      data-padding={padding}
      data-state={cell.state}
      data-verdict={cell.verdict}
      data-marked={marks.length > 0 || undefined}
    >
      <span className={classes.marks}>
        {marks.map(({ label, icon: Shape }) => (
          <Shape key={label} role="img" title={label} />
        ))}
      </span>
      <span className={classes.figure}>{text}</span>
    </div>
  );
});
