import { Pagination, Select, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useEffect, useState } from 'react';
import { type ListSize, PAGE_SIZE } from '../../shared/contract/common.ts';
import { Hint, PageFooter } from './page.tsx';

export const SEARCH_DELAY_MS = 200;
export const LONGEST_SEARCH = 200;

export function useListControls() {
  const [text, setText] = useState('');
  const [page, setPage] = useState(1);
  const [search] = useDebouncedValue(text.trim(), SEARCH_DELAY_MS);

  function type(typed: string) {
    setText(typed);
    setPage(1);
  }
  return { text, type, setPage, query: { search, page } };
}

export type ListControls = ReturnType<typeof useListControls>;

interface SearchBoxProps {
  controls: ListControls;
  label: string;
  width?: number;
}

export function SearchBox({ controls, label, width = 280 }: SearchBoxProps) {
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch />}
      w={width}
      maxLength={LONGEST_SEARCH}
      value={controls.text}
      onChange={(event) => controls.type(event.currentTarget.value)}
    />
  );
}

export function Pager({ controls, list }: { controls: ListControls; list: ListSize | undefined }) {
  const total = list?.total;
  const { query, setPage } = controls;
  const lastPage = total === undefined ? query.page : Math.max(1, Math.ceil(total / PAGE_SIZE));

  // A list shrinks as its items are dealt with.
  useEffect(() => {
    if (query.page > lastPage) setPage(lastPage);
  }, [query.page, lastPage, setPage]);

  if (total === undefined || lastPage === 1) return null;
  return (
    <PageFooter>
      <Hint>
        {(query.page - 1) * PAGE_SIZE + 1}–{Math.min(query.page * PAGE_SIZE, total)} of{' '}
        {list?.hasMore ? `more than ${total}` : total}
      </Hint>
      <Pagination
        size="sm"
        flex="none"
        withPages={false}
        total={lastPage}
        value={query.page}
        onChange={setPage}
        getControlProps={(control) => ({ 'aria-label': `Go to the ${control} page` })}
      />
    </PageFooter>
  );
}

interface FilterProps<Value> {
  choices: { value: Value; label: string }[];
  value: Value | null;
  onChange(value: NoInfer<Value> | null): void;
}

interface FilterSelectProps<Value> extends FilterProps<Value> {
  label: string;
  /** What is listed while nothing is chosen, such as "Any status". */
  unfiltered: string;
  width: number;
}

export function FilterSelect<Value extends string | number>(props: FilterSelectProps<Value>) {
  const { label, unfiltered, width, choices, value, onChange } = props;
  return (
    <Select<Value>
      aria-label={label}
      placeholder={unfiltered}
      w={width}
      clearable
      allowDeselect
      clearButtonProps={{ 'aria-label': `Show ${unfiltered.toLowerCase()}` }}
      data={choices}
      value={value}
      onChange={onChange}
    />
  );
}

interface StatusFilterProps<Value> extends FilterProps<Value> {
  controls: ListControls;
}

export function StatusFilter<Value extends string | number>(props: StatusFilterProps<Value>) {
  const { controls, choices, value, onChange } = props;
  return (
    <FilterSelect<Value>
      label="Status"
      unfiltered="Any status"
      width={150}
      choices={choices}
      value={value}
      onChange={(chosen) => {
        onChange(chosen);
        controls.setPage(1);
      }}
    />
  );
}
