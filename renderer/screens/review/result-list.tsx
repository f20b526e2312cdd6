import { Group, Text } from '@mantine/core';
import { useEffect, useRef } from 'react';
import { Link } from 'wouter';
import type { ResultSummary } from '../../../shared/contract/results.ts';
import { HOLD_TITLES } from '../../../shared/holds.ts';
import { categoryLabel } from '../../../shared/lims/categories.ts';
import { Age } from '../../components/age.tsx';
import { openNeighbour } from '../../components/open-neighbour.ts';
import { Status } from '../../components/status.tsx';
import { dotted } from '../../format.ts';
import classes from './review.module.css';
import { resultPath, type ViewName } from './views.ts';
import { lookOfResult, nameOf } from './words.ts';

interface ResultListProps {
  results: ResultSummary[];
  view: ViewName;
  openId: number;
}

export function ResultList({ results, view, openId }: ResultListProps) {
  const tabStop = results.find(({ id }) => id === openId) ?? results[0];
  return (
    <nav aria-label="Results">
      {results.map((result) => (
        <Item
          key={result.id}
          result={result}
          view={view}
          open={result.id === openId}
          isTabStop={result === tabStop}
        />
      ))}
    </nav>
  );
}

interface ItemProps {
  result: ResultSummary;
  view: ViewName;
  open: boolean;
  /** Tab passes the list in one step, and the arrow keys move within it. */
  isTabStop: boolean;
}

function Item({ result, view, open, isTabStop }: ItemProps) {
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (open) link.current?.scrollIntoView({ block: 'nearest' });
  }, [open]);

  const look = lookOfResult(result);
  const [firstHold, ...otherHolds] = new Set(result.holds.map(({ code }) => HOLD_TITLES[code]));
  return (
    <Link
      ref={link}
      href={resultPath(view, result.id)}
      className={classes.item}
      aria-current={open || undefined}
      tabIndex={isTabStop ? 0 : -1}
      onKeyDown={openNeighbour}
    >
      <Group justify="space-between" wrap="nowrap" gap="xs">
        <Text fw={600} truncate>
          {nameOf(result)}
        </Text>
        <Text size="xs" c="dimmed" flex="none">
          <Age of={result.updatedAt} />
        </Text>
      </Group>
      <Text size="xs" c="dimmed" truncate>
        {dotted(categoryLabel(result.category), result.sample?.name ?? result.instrument.name)}
      </Text>
      <Text size="xs" mt={3}>
        <Status look={look}>
          {result.flagged && 'Flagged: '}
          {result.state === 'held' ? firstHold : look.label}
          {otherHolds.length > 0 && ` and ${otherHolds.length} more`}
        </Status>
      </Text>
    </Link>
  );
}
