import { Paper, Select, Stack, Table, Text } from '@mantine/core';
import type { ProposedLabel } from '../../../../shared/contract/first-run.ts';
import type { FilePreview } from '../../../../shared/contract/settings.ts';
import { bySuggestion, LAZY_DROPDOWN, LEAVE_OUT } from '../../../components/compound-choices.ts';
import { Hint, Section } from '../../../components/page.tsx';
import { Status } from '../../../components/status.tsx';
import { useCompounds } from '../../../components/use-compounds.ts';
import { counted, dotted, firstFew, formatTime } from '../../../format.ts';
import type { Choice } from '../../../labels.ts';
import { categoriesIn, type QuestionProps } from './choices.ts';

const MOST_LABELS = 200;

/** What the export holds, and where each of its labels would go. */
export function Findings({ file, proposal, choices, change }: QuestionProps & { file: FilePreview }) {
  const { samples, otherInjections, labels, warnings } = proposal;
  const categories = categoriesIn(proposal, choices);
  const compounds = useCompounds(categories);
  const inLims = samples.filter((sample) => sample.inLims).length;
  const count = (outcome: ProposedLabel['outcome']) =>
    labels.filter((label) => label.outcome === outcome).length;

  function map(label: string, key: string) {
    change({ analytes: { ...choices.analytes, [label]: key === LEAVE_OUT.value ? null : key } });
  }

  return (
    <Paper withBorder p="md" flex="1 1 24rem" maw={680} miw={0} bg="var(--app-surface)">
      <Section
        title={`Found in ${file.path}`}
        description={dotted(formatTime(file.modifiedAt), file.format, proposal.numbers.units.join(', '))}
      >
        <Stack gap={2}>
          <Text>
            {samples.length > 0
              ? `${counted(samples.length, 'sample')}: ${firstFew(samples.map(({ name }) => name))}`
              : 'No sample'}
          </Text>
          <Hint>
            {dotted(
              samples.length > 0 && `${inLims} found in the LIMS`,
              otherInjections > 0 && `${otherInjections} left aside as blanks, standards or checks`,
            )}
          </Hint>
          {warnings.map((warning) => (
            <Text key={warning} c="var(--app-warning)">
              {warning}
            </Text>
          ))}
        </Stack>
        <Table layout="fixed">
          <Table.Thead>
            <Table.Tr>
              <Table.Th w="30%">Label</Table.Th>
              <Table.Th w="22%" ta="right">
                A reading
              </Table.Th>
              <Table.Th pl="lg">Compound in the LIMS</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {labels.slice(0, MOST_LABELS).map((row) => (
              <Table.Tr key={row.label}>
                <Table.Td>{row.label}</Table.Td>
                <Table.Td ta="right">{row.example}</Table.Td>
                <Table.Td pl="lg">
                  {categories.length > 0 && (
                    <Compound row={row} compounds={compounds} onMap={(key) => map(row.label, key)} />
                  )}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
        {labels.length > MOST_LABELS && (
          <Hint>And {counted(labels.length - MOST_LABELS, 'more label')}.</Hint>
        )}
        {categories.length > 0 && count('unknown') > 0 && (
          <Status look={{ label: '', tone: 'warning' }}>
            Results are held until{' '}
            {count('unknown') === 1 ? 'one label is' : `${count('unknown')} labels are`} settled, here or in
            Review.
          </Status>
        )}
      </Section>
    </Paper>
  );
}

interface CompoundProps {
  row: ProposedLabel;
  compounds: Choice<string>[];
  onMap(key: string): void;
}

/** A suggestion is offered first, and never chosen for the person. */
function Compound({ row, compounds, onMap }: CompoundProps) {
  if (row.outcome === 'internal-standard') return <Text c="dimmed">Internal standard, never sent</Text>;
  const { suggested, others } = bySuggestion(compounds, row.suggestions);
  return (
    <Select
      aria-label={`Compound for ${row.label}`}
      size="xs"
      searchable
      placeholder="Choose, or leave it out"
      description={row.reason}
      inputWrapperOrder={['input', 'description']}
      comboboxProps={LAZY_DROPDOWN}
      data={[...suggested, LEAVE_OUT, ...others]}
      value={row.outcome === 'left-out' ? LEAVE_OUT.value : (row.compound?.name ?? null)}
      onChange={(key) => key && onMap(key)}
    />
  );
}
