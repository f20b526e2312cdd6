import { Alert, Button, Drawer, Group, Stack, Table, Text } from '@mantine/core';
import {
  IconAlertTriangle,
  IconArrowsExchange,
  IconCloudOff,
  IconEqual,
  IconMinus,
  IconPlus,
} from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type {
  ComparedAmounts,
  ComparedCategory,
  ComparedSide,
  Comparison,
} from '../../../shared/contract/comparison.ts';
import { categoryLabel } from '../../../shared/lims/categories.ts';
import { Age } from '../../components/age.tsx';
import { Figure, widestFraction } from '../../components/figure.tsx';
import { Hint, Section } from '../../components/page.tsx';
import { Loaded } from '../../components/query-state.tsx';
import { type Look, Status } from '../../components/status.tsx';
import { useFocusReturn } from '../../components/use-focus-return.ts';
import { useEngine } from '../../engine/engine-provider.tsx';
import { ON_DEMAND } from '../../engine/refresh.ts';
import { capitalised, dotted } from '../../format.ts';

const CHANGE_LOOKS: Record<ComparedCategory['compounds'][number]['change'], Look> = {
  added: { label: 'Added', tone: 'good', icon: IconPlus },
  changed: { label: 'Changed', tone: 'warning', icon: IconArrowsExchange },
  removed: { label: 'Removed', tone: 'warning', icon: IconMinus },
  same: { label: 'Already there', tone: 'quiet', icon: IconEqual },
  kept: { label: 'Kept as it is', tone: 'quiet', icon: IconEqual },
  conflict: { label: 'Conflict', tone: 'bad' },
};

export function ComparisonDrawer({ id, name, onClose }: { id: number; name: string; onClose(): void }) {
  const { api } = useEngine();
  const comparison = useQuery(
    api.results.compare.queryOptions({ input: { id }, gcTime: 0, meta: ON_DEMAND }),
  );
  useFocusReturn();

  return (
    <Drawer opened size={940} title={`${name} in the LIMS, before and after`} onClose={onClose}>
      <Loaded query={comparison}>
        {({ read, obstacle, categories }) => (
          <Stack gap="lg">
            <Group gap="xs" wrap="nowrap" justify="space-between">
              <ReadNote read={read} />
              <Button variant="default" loading={comparison.isFetching} onClick={() => comparison.refetch()}>
                Read again
              </Button>
            </Group>
            {obstacle && (
              <Alert color="yellow" icon={<IconAlertTriangle />}>
                {obstacle}
              </Alert>
            )}
            {categories.map((category) => (
              <Category key={category.category} compared={category} isKnown={read.kind !== 'none'} />
            ))}
          </Stack>
        )}
      </Loaded>
    </Drawer>
  );
}

function ReadNote({ read }: Pick<Comparison, 'read'>) {
  if (read.kind === 'fresh') {
    return (
      <Text c="dimmed">
        Read from the LIMS <Age of={read.at} />. Nothing is written by looking.
      </Text>
    );
  }
  return (
    <Alert color="yellow" icon={<IconCloudOff />} flex={1}>
      {read.why}{' '}
      {read.kind === 'stored' ? (
        <>
          This is the last read that was kept, from <Age of={read.at} />, and the LIMS may have changed since.
        </>
      ) : (
        'No read of this sample was kept, so only what this PC sends is shown.'
      )}
    </Alert>
  );
}

function Category({ compared, isKnown }: { compared: ComparedCategory; isKnown: boolean }) {
  const { category, before, after, compounds } = compared;
  const title = categoryLabel(category);
  if (compounds.length === 0) return <Section title={title} description="No values, before or after." />;
  const fractionWidth = widestFraction(
    compounds.flatMap((one) => [one.before?.value ?? null, one.after?.value ?? null]),
  );

  return (
    <Section title={title}>
      <Table horizontalSpacing={8} layout="fixed" highlightOnHover>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w="20%">Compound</Table.Th>
            <Table.Th ta="right">Before</Table.Th>
            <Table.Th ta="right">After</Table.Th>
            <Table.Th w={150} pl="lg">
              Change
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          <Table.Tr style={{ verticalAlign: 'baseline' }}>
            <Table.Td c="dimmed">As a whole</Table.Td>
            <Table.Td ta="right">{isKnown ? <Whole side={before} /> : 'Not known'}</Table.Td>
            <Table.Td ta="right">
              <Whole side={after} />
            </Table.Td>
            <Table.Td />
          </Table.Tr>
          {compounds.map((compound) => (
            <Table.Tr key={compound.name} style={{ verticalAlign: 'baseline' }}>
              <Table.Td>{compound.displayName}</Table.Td>
              <Amounts amounts={compound.before} side={before} fractionWidth={fractionWidth} />
              <Amounts amounts={compound.after} side={after} fractionWidth={fractionWidth} />
              <Table.Td pl="lg">
                {isKnown && <Status look={CHANGE_LOOKS[compound.change]} />}
                {compound.wanted && <Hint>This result has {compound.wanted}</Hint>}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  );
}

function Whole({ side }: { side: ComparedSide | null }) {
  if (!side) return 'Nothing';
  return (
    <>
      {dotted(side.status && capitalised(side.status), side.dryWeight ? 'Dry weight' : 'As received')}
      {side.footnote && <Hint>{side.footnote}</Hint>}
    </>
  );
}

interface AmountsProps {
  amounts: ComparedAmounts | null;
  side: ComparedSide | null;
  fractionWidth: number;
}

function Amounts({ amounts, side, fractionWidth }: AmountsProps) {
  if (!amounts) return <Table.Td />;
  const { value, lod, loq, limit } = amounts;
  const limits = dotted(lod && `LOD ${lod}`, loq && `LOQ ${loq}`, limit && `limit ${limit}`);
  return (
    <Table.Td ta="right">
      <Figure value={value} unit={side?.unit ?? '(unit not known)'} fractionWidth={fractionWidth} />
      {limits && <Hint>{limits}</Hint>}
    </Table.Td>
  );
}
