import { Button, Group, MultiSelect, Select, Stack, Text, TextInput } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { IconKeyboard } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { MOST_TYPED_COMPOUNDS } from '../../../shared/contract/typed.ts';
import { localDay } from '../../../shared/days.ts';
import { CATEGORIES, type Category, isCategory } from '../../../shared/lims/categories.ts';
import type { LimsUnit } from '../../../shared/lims/units.ts';
import { labelOf } from '../../components/compound-choices.ts';
import { Hint, Page } from '../../components/page.tsx';
import { Loaded, Placeholder } from '../../components/query-state.tsx';
import { useCompounds } from '../../components/use-compounds.ts';
import { useEngine } from '../../engine/engine-provider.tsx';
import { showDone, useSignedAction } from '../../engine/use-action.ts';
import { counted } from '../../format.ts';
import { CATEGORY_CHOICES } from '../../labels.ts';
import { type GridRow, gapIn, isEmpty, valueProblem, valuesOf } from './grid-rows.ts';
import { TypedGrid } from './typed-grid.tsx';
import { blankEntry, useEntry } from './use-entry.ts';

const TITLE = 'Type results';
const USUALLY_TYPED: Category[] = ['moisture', 'water_activity', 'foreign_matter'];
const TEST_CHOICES = [
  ...USUALLY_TYPED.flatMap((usual) => CATEGORY_CHOICES.filter(({ value }) => value === usual)),
  ...CATEGORY_CHOICES.filter(({ value }) => !USUALLY_TYPED.includes(value)),
];

export function TypedScreen({ test = '' }: { test: string | undefined }) {
  if (isCategory(test)) return <TestForm key={test} category={test} />;
  return (
    <Page title={TITLE} tools={<TestSelect category={null} />}>
      <Placeholder icon={<IconKeyboard />} title="Choose a test">
        For tests that write no file, such as moisture. What you type is checked, reviewed and sent like any
        other result.
      </Placeholder>
    </Page>
  );
}

function TestSelect({ category }: { category: Category | null }) {
  const [, navigate] = useLocation();
  return (
    <Select
      aria-label="Test"
      placeholder="Choose a test"
      searchable
      selectFirstOptionOnChange
      data={TEST_CHOICES}
      value={category}
      onChange={(chosen) => chosen && navigate(`/typed/${chosen}`)}
    />
  );
}

function TestForm({ category }: { category: Category }) {
  const { api } = useEngine();
  const form = useQuery(api.typed.form.queryOptions({ input: { category } }));
  if (form.data) return <Entry category={category} offered={form.data} />;
  return (
    <Page title={TITLE} tools={<TestSelect category={category} />}>
      <Loaded query={form}>{() => null}</Loaded>
    </Page>
  );
}

function Entry({
  category,
  offered,
}: {
  category: Category;
  offered: { compounds: string[]; unit: LimsUnit };
}) {
  const { client } = useEngine();
  const known = useCompounds([category]);
  const [entry, setEntry] = useEntry(category);
  const [tried, setTried] = useState(false);
  const today = localDay(new Date());
  const { entryId, rows, compounds = offered.compounds, unit = offered.unit, testedOn = today } = entry;
  const change = (changes: Partial<typeof entry>) => setEntry((now) => ({ ...now, ...changes }));
  const { units } = CATEGORIES[category];

  const filled = rows.filter((row) => !isEmpty(row, compounds));
  const faulty = filled.filter((row) => gapIn(row, compounds) ?? valuesOf(row, compounds).some(valueProblem));
  const save = useSignedAction(async (_: undefined, analyst) => {
    const typed = filled.map((row) => ({ sample: row.sample, values: valuesOf(row, compounds) }));
    await client.typed.save({ analyst, entryId, category, unit, testedOn, compounds, rows: typed });
    showDone(`Saved ${counted(typed.length, 'sample')}. Review shows what became of each.`);
    // Rows that were begun while it was saving stay.
    const isBegun = (row: GridRow) => !filled.some(({ key }) => key === row.key) && !isEmpty(row, compounds);
    setEntry((now) => ({ ...now, ...blankEntry(now.rows.filter(isBegun)), testedOn: undefined }));
    setTried(false);
  });

  function submit() {
    setTried(true);
    if (filled.length > 0 && faulty.length === 0 && !save.pending) void save.run(undefined);
  }
  useHotkeys([['mod+Enter', submit]], []);

  const actions = (
    <>
      {tried && faulty.length > 0 && (
        <Text role="alert" c="var(--mantine-color-error)">
          {counted(faulty.length, 'row')} to put right
        </Text>
      )}
      <Button variant="default" disabled={filled.length === 0} onClick={() => change(blankEntry())}>
        Clear
      </Button>
      <Button disabled={filled.length === 0} loading={save.pending} onClick={submit}>
        {filled.length > 0 ? `Save ${counted(filled.length, 'sample')}` : 'Save'}
      </Button>
    </>
  );
  return (
    <Page title={TITLE} tools={<TestSelect category={category} />} actions={actions}>
      <Stack p="md" gap="sm">
        <Group align="flex-start" gap="sm">
          <TextInput
            label="Tested on"
            type="date"
            max={today}
            value={testedOn}
            onChange={(event) => change({ testedOn: event.currentTarget.value })}
          />
          {units.length > 1 && (
            <Select
              label="Unit"
              w={140}
              data={units}
              value={unit}
              onChange={(chosen) => chosen && change({ unit: chosen })}
            />
          )}
          {known.length > 1 && (
            <MultiSelect
              label="Columns"
              placeholder={compounds.length === 0 ? 'Choose what was tested for' : undefined}
              searchable
              hidePickedOptions
              flex={1}
              maxValues={MOST_TYPED_COMPOUNDS}
              data={known}
              value={compounds}
              onChange={(chosen) => change({ compounds: chosen })}
            />
          )}
        </Group>
        {compounds.length > 0 && (
          <>
            <Hint>
              Enter moves on, and Ctrl+Enter saves. A value is a number, ND, or a limit such as &lt;0.1; an
              empty one is not tested.
            </Hint>
            <TypedGrid
              key={entryId}
              category={category}
              columns={compounds.map((value) => ({ value, label: labelOf(known, value) }))}
              unit={unit}
              rows={rows}
              showsGaps={tried}
              takesFocus={offered.compounds.length > 0}
              onChange={(changed) => change({ rows: changed, compounds, unit })}
            />
          </>
        )}
      </Stack>
    </Page>
  );
}
