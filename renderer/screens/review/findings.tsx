import { Table, Text } from '@mantine/core';
import type { ResultDetail } from '../../../shared/contract/results.ts';
import { type Finding, type Judgement, type LimitVerdict, STATE_LABELS } from '../../../shared/workings.ts';
import { Figure, widestFraction } from '../../components/figure.tsx';
import { Hint, Section } from '../../components/page.tsx';
import { type Look, Status } from '../../components/status.tsx';
import { dotted, firstFew } from '../../format.ts';
import { useOpenResult } from './open-result.ts';
import { TraceLink } from './trace/trace-link.tsx';

const VERDICT_LOOKS: Record<LimitVerdict, Look> = {
  pass: { label: 'Pass', tone: 'good' },
  fail: { label: 'Fail', tone: 'bad' },
  unproven: { label: 'No pass', tone: 'warning' },
};

const JUDGEMENT_LOOKS: Record<Judgement['status'], Look> = {
  passed: { label: 'Passed', tone: 'good' },
  failed: { label: 'Failed', tone: 'bad' },
  completed: { label: 'Neither passed nor failed', tone: 'warning' },
};

const MOST_MISSING_NAMED = 12;

/** Where each compound is simply one reading, only the totals add anything to the readings. */
function worthShowing({ findings, judgement, injections }: ResultDetail): Finding[] {
  const isCombined =
    injections.filter(({ used }) => used).length > 1 || findings.some(({ sent, working }) => sent && working);
  return judgement || isCombined ? findings : findings.filter(({ sent }) => !sent);
}

export function Findings() {
  const { result } = useOpenResult();
  const { judgement, moisture, footnote, reportUnit } = result;
  const findings = worthShowing(result);
  if (findings.length === 0 && !footnote) return null;
  const fractionWidth = widestFraction(findings.map(({ value }) => value));

  return (
    <Section
      title="Result"
      description={moisture && `By dry weight, at ${moisture.percent}% moisture from ${moisture.source}.`}
    >
      {judgement && <JudgementLine judgement={judgement} />}
      {findings.length > 0 && (
        <Table horizontalSpacing={8} highlightOnHover>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Compound</Table.Th>
              <Table.Th>State</Table.Th>
              <Table.Th ta="right">Value</Table.Th>
              {judgement && <Table.Th ta="right">Limit</Table.Th>}
              {judgement && <Table.Th>Verdict</Table.Th>}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {findings.map((finding) => (
              <Table.Tr key={finding.compound.name} style={{ verticalAlign: 'baseline' }}>
                <Table.Td>
                  {finding.compound.displayName}
                  <Hint>{originOf(finding, result)}</Hint>
                </Table.Td>
                <Table.Td style={{ whiteSpace: 'nowrap' }}>{STATE_LABELS[finding.state]}</Table.Td>
                <Table.Td ta="right" fw={600}>
                  <TraceLink about={finding.compound.name} name={finding.compound.displayName}>
                    <Figure value={finding.value} unit={reportUnit} fractionWidth={fractionWidth} />
                  </TraceLink>
                </Table.Td>
                {judgement && <LimitCells judged={finding.judged} unit={reportUnit} />}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      {footnote && <Hint>Footnote on the certificate: {footnote}</Hint>}
    </Section>
  );
}

function originOf({ working, lineKeys, sent }: Finding, { lines, injections }: ResultDetail): string {
  const injectionId = lines.find(({ key }) => key === lineKeys[0])?.injectionId;
  const used = injections.filter((injection) => injection.used);
  const from = used.length > 1 && used.find(({ id }) => id === injectionId)?.sample;
  return dotted(working ?? (from && `From ${from}`), !sent && 'Not sent as a compound');
}

function JudgementLine({
  judgement: { status, table, productClass, missing, note },
}: {
  judgement: Judgement;
}) {
  const names = missing.map(({ displayName }) => displayName);
  return (
    <div>
      <Text fw={600}>
        <Status look={JUDGEMENT_LOOKS[status]} />
      </Text>
      <Hint>{dotted(table, productClass, status === 'failed' && note)}</Hint>
      {missing.length > 0 && (
        <Hint>A pass also needs {firstFew(names, MOST_MISSING_NAMED)}, from this instrument or another.</Hint>
      )}
    </div>
  );
}

function LimitCells({ judged, unit }: Pick<Finding, 'judged'> & { unit: string }) {
  if (!judged) return <Table.Td colSpan={2} />;
  return (
    <>
      <Table.Td ta="right">
        {judged.limit === '0' ? 'Any detection' : <Figure value={judged.limit} unit={unit} />}
      </Table.Td>
      <Table.Td title={judged.reason}>
        <Status look={VERDICT_LOOKS[judged.verdict]} />
      </Table.Td>
    </>
  );
}
