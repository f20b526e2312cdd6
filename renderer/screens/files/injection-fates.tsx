import { Table, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ExportSummary, InjectionFate } from '../../../shared/contract/exports.ts';
import { categoryLabel } from '../../../shared/lims/categories.ts';
import { TextLink } from '../../components/link.tsx';
import { Pager, SearchBox, useListControls } from '../../components/list-controls.tsx';
import { Hint, Section } from '../../components/page.tsx';
import { Loaded } from '../../components/query-state.tsx';
import { type Look, RESULT_LOOKS, Status } from '../../components/status.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { counted, dotted, formatClock } from '../../format.ts';
import { resultPath, viewOfState } from '../review/views.ts';
import { filePath } from './looks.ts';

type ResultFate = InjectionFate['results'][number];

const RELATIONS: Record<InjectionFate['elsewhere'][number]['relation'], string> = {
  repeats: 'Already read from',
  revises: 'Revises its reading in',
  revised: 'Revised by a later',
  dropped: 'Dropped or renamed by a later',
};

/** An injection that gave no number to its result must not look as if it had been sent. */
const PART_LOOKS: Record<Exclude<ResultFate['part'], 'whole'>, Look> = {
  check: { label: 'Duplicate or spike', tone: 'quiet' },
  unused: { label: 'Not used', tone: 'quiet' },
  rejected: RESULT_LOOKS.rejected,
};

export function InjectionFates({ file }: { file: ExportSummary }) {
  const { api } = useEngine();
  const controls = useListControls();
  const input = { ...controls.query, id: file.id };
  const fates = useQuery(api.exports.injections.queryOptions({ input, placeholderData: keepPreviousData }));
  return (
    <Section
      title={counted(file.injectionCount, 'injection')}
      action={<SearchBox controls={controls} label="Search injections" width={200} />}
    >
      <Loaded query={fates}>
        {({ items }) =>
          items.length > 0 ? <FateTable fates={items} /> : <Text c="dimmed">No injection matches.</Text>
        }
      </Loaded>
      <Pager controls={controls} list={fates.data} />
    </Section>
  );
}

function FateTable({ fates }: { fates: InjectionFate[] }) {
  return (
    <Table verticalSpacing={6} layout="fixed">
      <Table.Thead>
        <Table.Tr>
          <Table.Th w="30%">Name in the file</Table.Th>
          <Table.Th w={140}>Injected</Table.Th>
          <Table.Th>What became of it</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {fates.map(({ id, name, well, acquiredAt, sampleId, results, elsewhere }) => (
          <Table.Tr key={id} style={{ verticalAlign: 'top' }}>
            <Table.Td>
              <Text fw={500}>{dotted(name || 'No name', well)}</Text>
              {sampleId && sampleId !== name && <Hint>Sample {sampleId}</Hint>}
            </Table.Td>
            <Table.Td c="dimmed">{acquiredAt ? formatClock(acquiredAt) : '–'}</Table.Td>
            <Table.Td>
              {results.map((result) => (
                <Fate key={result.id} result={result} withCategory={results.length > 1} />
              ))}
              {elsewhere.map(({ relation, id: otherId, path }) => (
                <Hint key={relation}>
                  {RELATIONS[relation]}{' '}
                  <TextLink href={filePath(otherId)} underline="always">
                    {path}
                  </TextLink>
                </Hint>
              ))}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function Fate({ result, withCategory }: { result: ResultFate; withCategory: boolean }) {
  const { id, state, category, part, detail } = result;
  const look = part === 'whole' ? RESULT_LOOKS[state] : PART_LOOKS[part];
  const sharesFate = look === RESULT_LOOKS[state];
  return (
    <Text>
      <Status look={look}>
        <TextLink href={resultPath(viewOfState(state), id)}>{look.label}</TextLink>
      </Status>{' '}
      <Text span c="dimmed" ml={4}>
        {dotted(
          withCategory && categoryLabel(category),
          sharesFate ? detail : `Its sample’s result: ${RESULT_LOOKS[state].label}`,
        )}
      </Text>
    </Text>
  );
}
