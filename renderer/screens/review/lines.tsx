import { ActionIcon, Anchor, Group, Table, Text, VisuallyHidden } from '@mantine/core';
import { type Icon, IconCircleMinus, IconPencil } from '@tabler/icons-react';
import { useState } from 'react';
import type { ResultDetail } from '../../../shared/contract/results.ts';
import { decimal } from '../../../shared/decimal.ts';
import type { ResultState } from '../../../shared/results.ts';
import type { Line } from '../../../shared/workings.ts';
import { Figure, widestFraction } from '../../components/figure.tsx';
import { Hint, Section } from '../../components/page.tsx';
import { dotted } from '../../format.ts';
import { describeInjection } from './injections.tsx';
import { useOpenResult } from './open-result.ts';
import { CorrectDialog } from './remedies/correct-reading.tsx';
import { LeaveOutDialog } from './result-dialogs.tsx';
import { SourceDrawer } from './source-drawer.tsx';
import { TraceLink } from './trace/trace-link.tsx';

const COLUMN_COUNT = 6;
/** The trace has them in full. */
const LIMIT_FIGURES = 4;

const VALUE_HEADINGS: Partial<Record<ResultState, string>> = {
  delivered: 'Value sent',
  rejected: 'Value rejected',
};

function valueHeading({ state, delivery }: ResultDetail): string {
  const takingOut = delivery?.retraction && (state === 'queued' || state === 'parked');
  return takingOut ? 'Value to take out' : (VALUE_HEADINGS[state] ?? 'Value to send');
}

export function Lines() {
  const { result } = useOpenResult();
  const { lines, injections, state, reportUnit } = result;
  const [leavingOut, setLeavingOut] = useState<string | null>(null);
  const [correcting, setCorrecting] = useState<string | null>(null);
  const [sourceKey, setSourceKey] = useState<string | null>(null);
  if (lines.length === 0) return null;

  const shown = injections.filter(({ id }) => lines.some(({ injectionId }) => injectionId === id));
  const fractionWidths = {
    raw: widestFraction(lines.map(({ reading }) => reading.raw)),
    value: widestFraction(lines.map(({ value }) => value)),
  };
  return (
    <Section
      title="Readings"
      description="Values are shown as they are sent. The LIMS rounds them for the certificate."
    >
      <Table horizontalSpacing={8} highlightOnHover>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Analyte</Table.Th>
            <Table.Th>Cell</Table.Th>
            <Table.Th ta="right">In the file</Table.Th>
            <Table.Th pl="lg">Working</Table.Th>
            <Table.Th ta="right">{valueHeading(result)}</Table.Th>
            <Table.Th w={60}>
              <VisuallyHidden>Actions</VisuallyHidden>
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        {shown.map((injection) => (
          <Table.Tbody key={injection.id}>
            {shown.length > 1 && (
              <Table.Tr bg="var(--app-surface)">
                <Table.Td colSpan={COLUMN_COUNT} fw={600}>
                  {describeInjection(injection, injections)}
                </Table.Td>
              </Table.Tr>
            )}
            {lines
              .filter(({ injectionId }) => injectionId === injection.id)
              .map((line) => (
                <LineRow
                  key={line.key}
                  line={line}
                  unit={reportUnit}
                  fractionWidths={fractionWidths}
                  onSource={() => setSourceKey(line.key)}
                  onLeaveOut={state === 'rejected' ? null : () => setLeavingOut(line.key)}
                  onCorrect={state === 'rejected' ? null : () => setCorrecting(line.key)}
                />
              ))}
          </Table.Tbody>
        ))}
      </Table>
      {leavingOut && <LeaveOutDialog readingKeys={[leavingOut]} onClose={() => setLeavingOut(null)} />}
      {correcting && <CorrectDialog readingKey={correcting} onClose={() => setCorrecting(null)} />}
      {sourceKey && <SourceDrawer id={result.id} lineKey={sourceKey} onClose={() => setSourceKey(null)} />}
    </Section>
  );
}

interface LineRowProps {
  line: Line;
  unit: string;
  fractionWidths: { raw: number; value: number };
  onSource(): void;
  onLeaveOut: (() => void) | null;
  onCorrect: (() => void) | null;
}

function LineRow({ line, unit, fractionWidths, onSource, onLeaveOut, onCorrect }: LineRowProps) {
  const { reading, correction, compound, outcome, state, value, lod, loq, max } = line;
  const canCorrect = compound !== null && (outcome !== 'left-out' || state === 'not-tested');
  const leftOut = outcome === 'left-out';
  const hasFigure = reading.value !== null || reading.limit !== undefined;
  const repeatsReading = line.working === `${reading.raw} ${reading.unit}`;
  const limit = (name: string, amount: string | null) =>
    amount && `${name} ${decimal(amount).toSignificantDigits(LIMIT_FIGURES).toFixed()} ${unit}`;
  const limits = dotted(limit('LOD', lod), limit('LOQ', loq), limit('top', max));

  return (
    <Table.Tr c={leftOut ? 'dimmed' : undefined} style={{ verticalAlign: 'baseline' }}>
      <Table.Td>
        {reading.analyte}
        {compound && compound.displayName.toLowerCase() !== reading.analyte.toLowerCase() && (
          <Text span c="dimmed">
            {' '}
            → {compound.displayName}
          </Text>
        )}
      </Table.Td>
      <Table.Td>
        <Anchor
          component="button"
          fz="xs"
          ta="left"
          title="Show it in the file"
          aria-haspopup="dialog"
          onClick={onSource}
        >
          {reading.at}
        </Anchor>
      </Table.Td>
      <Table.Td ta="right">
        {hasFigure ? (
          <Figure value={reading.raw} unit={reading.unit} fractionWidth={fractionWidths.raw} />
        ) : (
          reading.raw || 'empty'
        )}
      </Table.Td>
      <Table.Td fz="xs" pl="lg">
        {correction && (
          <Text fz="xs" fw={600}>
            Corrected to {correction.value} by {correction.by}: {correction.reason}
          </Text>
        )}
        {!repeatsReading && line.working}
        {line.note && <Hint>{line.note}</Hint>}
        {limits && !leftOut && <Hint>{limits}</Hint>}
      </Table.Td>
      <Table.Td ta="right">
        <TraceLink about={compound?.name ?? line.key} name={reading.analyte}>
          {outcome === 'sent' && value !== null ? (
            <Text span fw={600}>
              <Figure value={value} unit={unit} fractionWidth={fractionWidths.value} />
            </Text>
          ) : (
            <Text span c="dimmed">
              {leftOut ? 'Left out' : 'Pending'}
            </Text>
          )}
        </TraceLink>
      </Table.Td>
      <Table.Td py={0} style={{ verticalAlign: 'middle' }}>
        <Group gap={0} wrap="nowrap">
          {canCorrect && onCorrect && (
            <RowAction icon={IconPencil} verb="Correct" of={reading.analyte} onClick={onCorrect} />
          )}
          {!leftOut && onLeaveOut && (
            <RowAction icon={IconCircleMinus} verb="Leave out" of={reading.analyte} onClick={onLeaveOut} />
          )}
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

function RowAction({
  icon: Shape,
  verb,
  of,
  onClick,
}: {
  icon: Icon;
  verb: string;
  of: string;
  onClick(): void;
}) {
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      c="dimmed"
      size="sm"
      aria-label={`${verb} ${of}`}
      title={verb}
      onClick={onClick}
    >
      <Shape />
    </ActionIcon>
  );
}
