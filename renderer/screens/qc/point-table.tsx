import { Table, Text } from '@mantine/core';
import { PAGE_SIZE } from '../../../shared/contract/common.ts';
import type { RecoveryChart, RecoveryPoint } from '../../../shared/contract/recoveries.ts';
import { Figure } from '../../components/figure.tsx';
import { TextLink } from '../../components/link.tsx';
import { Pager, useListControls } from '../../components/list-controls.tsx';
import { Hint } from '../../components/page.tsx';
import { Status } from '../../components/status.tsx';
import { formatClock } from '../../format.ts';
import { filePath } from '../files/looks.ts';
import { pathOfPoint, shownPercent, VERDICT_LOOKS } from './words.ts';

const SIGNED = new Intl.NumberFormat('en', {
  signDisplay: 'exceptZero',
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

export function PointTable({ chart: { points, spread } }: { chart: RecoveryChart }) {
  const controls = useListControls();
  const first = (controls.query.page - 1) * PAGE_SIZE;
  const shown = [...points].reverse().slice(first, first + PAGE_SIZE);
  return (
    <>
      <Table aria-label="Checks" stickyHeader horizontalSpacing="md">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Time</Table.Th>
            <Table.Th>Check</Table.Th>
            <Table.Th ta="right">Recovery</Table.Th>
            <Table.Th ta="right">Window</Table.Th>
            <Table.Th ta="right">From the mean</Table.Th>
            <Table.Th>Verdict</Table.Th>
            <Table.Th>File</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {shown.map((point) => (
            <Row key={point.injectionId} point={point} spread={spread} />
          ))}
        </Table.Tbody>
      </Table>
      <Pager controls={controls} list={{ total: points.length }} />
    </>
  );
}

function Row({ point, spread }: { point: RecoveryPoint; spread: RecoveryChart['spread'] }) {
  const { at, name, percent, low, high, verdict, fault, reprocessed, file, result } = point;
  const shown = shownPercent(point);
  const deviations = percent !== null && spread?.sd ? (Number(percent) - spread.mean) / spread.sd : null;
  return (
    <Table.Tr style={{ verticalAlign: 'top' }}>
      <Table.Td c="dimmed" style={{ whiteSpace: 'nowrap' }}>
        {formatClock(at)}
      </Table.Td>
      <Table.Td>
        {result ? <TextLink href={pathOfPoint(point)}>{name}</TextLink> : <Text>{name}</Text>}
        {reprocessed && <Hint>Also exported with another figure</Hint>}
      </Table.Td>
      <Table.Td ta="right">{shown === null ? '–' : <Figure value={shown} unit="%" />}</Table.Td>
      <Table.Td ta="right">
        <Figure value={`${low}–${high}`} unit="%" />
      </Table.Td>
      <Table.Td ta="right">
        {deviations === null ? '–' : <Figure value={SIGNED.format(deviations)} unit="SD" />}
      </Table.Td>
      <Table.Td>
        <Status look={VERDICT_LOOKS[verdict]} />
        {percent === null && fault && <Hint>{fault}</Hint>}
      </Table.Td>
      <Table.Td style={{ overflowWrap: 'anywhere' }}>
        <TextLink href={filePath(file.id)}>{file.path}</TextLink>
      </Table.Td>
    </Table.Tr>
  );
}
