import { Button, Drawer, Group, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { columnLetters } from '../../../shared/column-letters.ts';
import type { Source } from '../../../shared/contract/source.ts';
import { Hint } from '../../components/page.tsx';
import { Loaded } from '../../components/query-state.tsx';
import { useFocusReturn } from '../../components/use-focus-return.ts';
import { useEngine } from '../../engine/engine-provider.tsx';
import { ON_DEMAND } from '../../engine/refresh.ts';
import { dotted } from '../../format.ts';
import classes from './source.module.css';

interface SourceDrawerProps {
  id: number;
  /** Without one, the result's first reading is marked. */
  lineKey?: string;
  onClose(): void;
}

export function SourceDrawer({ id, lineKey, onClose }: SourceDrawerProps) {
  const { api } = useEngine();
  const [around, setAround] = useState<number>();
  const source = useQuery(
    api.results.source.queryOptions({
      input: { id, lineKey, around },
      placeholderData: keepPreviousData,
      gcTime: 0,
      meta: ON_DEMAND,
    }),
  );
  useFocusReturn();

  return (
    <Drawer
      opened
      size={1040}
      title={source.data?.path ?? 'Source'}
      classNames={{ content: classes.content, body: classes.body }}
      onClose={onClose}
    >
      <Loaded query={source}>
        {(shown) => (
          <>
            <Group gap="xs" wrap="nowrap">
              <div style={{ flex: 1 }}>
                <Text>
                  {dotted(shown.sample, shown.reading.analyte)} is “{shown.reading.raw}”, at{' '}
                  {shown.shape === 'lines' && shown.mark ? `line ${shown.mark.row}` : shown.reading.at}.
                </Text>
                <Hint>
                  {shown.mark
                    ? 'This is the archived copy, as it was read. Empty rows are left out.'
                    : 'Its place in this file cannot be marked. The trace has the whole file to download.'}
                </Hint>
              </div>
              {(shown.earlier !== null || shown.later !== null) && (
                <>
                  <PageButton label="Earlier rows" to={shown.earlier} onGo={setAround} />
                  <PageButton label="Later rows" to={shown.later} onGo={setAround} />
                </>
              )}
            </Group>
            <Sheet key={shown.earlier} source={shown} />
          </>
        )}
      </Loaded>
    </Drawer>
  );
}

function PageButton({ label, to, onGo }: { label: string; to: number | null; onGo(row: number): void }) {
  return (
    <Button variant="default" disabled={to === null} onClick={() => to !== null && onGo(to)}>
      {label}
    </Button>
  );
}

function bringIntoSight(mark: HTMLElement | null) {
  mark?.scrollIntoView({ block: 'center', inline: 'center' });
  mark?.closest('section')?.focus({ preventScroll: true });
}

function Sheet({ source: { shape, columns, rows, mark, reading } }: { source: Source }) {
  const markedRow = rows.findIndex(({ number }) => number === mark?.row);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to do that
    <section className={classes.sheet} data-shape={shape} aria-label="The file" tabIndex={0} data-autofocus>
      <table>
        {shape === 'cells' && (
          <thead>
            <tr>
              <td />
              {columns.map((column) => (
                <th key={column} scope="col">
                  {columnLetters(column)}
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {rows.map(({ number, cells }, index) => (
            <tr key={number} data-marked={index === markedRow || undefined}>
              <th scope="row">{number}</th>
              {columns.map((column, place) => (
                <td key={column} title={shape === 'cells' ? cells[place] : undefined}>
                  {index === markedRow && column === mark?.column ? (
                    <Marked text={cells[place] ?? ''} raw={reading.raw} />
                  ) : (
                    cells[place]
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** In a line of a report, the figure alone is marked if it stands there once, and otherwise the whole line. */
function Marked({ text, raw }: { text: string; raw: string }) {
  const parts = raw === '' ? [] : text.split(raw);
  const [before, marked, after] = parts.length === 2 ? [parts[0], raw, parts[1]] : ['', text, ''];
  return (
    <>
      {before}
      <mark ref={bringIntoSight}>{marked || 'empty'}</mark>
      {after}
    </>
  );
}
