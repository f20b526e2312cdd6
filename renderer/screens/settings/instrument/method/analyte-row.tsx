import { Input, Select, Text } from '@mantine/core';
import { memo } from 'react';
import { ANY_COMPOUND } from '../../../../../shared/setting-fields.ts';
import { LAZY_DROPDOWN } from '../../../../components/compound-choices.ts';
import type { Choice } from '../../../../labels.ts';
import { FigureInput, RemoveButton } from './inputs.tsx';
import type { Figures } from './rows.ts';

interface CellView {
  field: string;
  label: string;
  value: string | undefined;
  placeholder: string | undefined;
  problem: string | undefined;
  isShown: boolean;
}

export interface RowView {
  key: string;
  analyte: string;
  name: string;
  isPasted: boolean;
  /** Null where its analyte is settled. */
  options: Choice<string>[] | null;
  problem: string | undefined;
  cells: CellView[];
}

export interface RowChange {
  analyte?: string;
  figures?: Figures<string>;
}

interface RowProps {
  view: RowView;
  /** Null removes the row. It must be the same function at every render. */
  onChange(key: string, change: RowChange | null): void;
}

/**
 * Only a row that looks different is drawn again, as sixty pesticides have hundreds of fields. Its cells are
 * plain ones, since Mantine's are drawn again with their table.
 */
export const Row = memo(RowFields, (before, after) => JSON.stringify(before) === JSON.stringify(after));

function RowFields({ view, onChange }: RowProps) {
  const { key, analyte, isPasted, options, problem, cells } = view;
  const name = view.name || 'the row with no name';
  const isAny = analyte === ANY_COMPOUND;
  const sentences = [
    problem,
    ...cells.map((cell) => cell.problem && `${cell.label}: ${cell.problem}`),
  ].filter(Boolean);
  const errorId = `${key}-error`;

  return (
    <>
      <tr>
        <td>
          {options ? (
            <Select
              aria-label={`Compound for ${name}`}
              description={isPasted && `Pasted as “${view.name}”`}
              placeholder="Choose its compound"
              size="xs"
              searchable
              comboboxProps={LAZY_DROPDOWN}
              data={options}
              value={analyte || null}
              error={analyte === '' || Boolean(problem)}
              onChange={(chosen) => chosen && onChange(key, { analyte: chosen })}
            />
          ) : (
            <Text fw={isAny ? 600 : undefined} lh="1.875rem">
              {name}
            </Text>
          )}
        </td>
        {cells.map((cell) => (
          <td key={cell.field}>
            {cell.isShown && (
              <FigureInput
                aria-label={`${cell.label} of ${name}`}
                aria-errormessage={errorId}
                size="xs"
                placeholder={cell.placeholder}
                value={cell.value}
                error={Boolean(cell.problem ?? (!options && problem))}
                onChange={(figure) => onChange(key, { figures: { [cell.field]: figure } })}
              />
            )}
          </td>
        ))}
        <td>{!isAny && <RemoveButton what={name} onClick={() => onChange(key, null)} />}</td>
      </tr>
      {sentences.length > 0 && (
        <tr>
          <td colSpan={cells.length + 2}>
            <Input.Error id={errorId} mb={4}>
              {sentences.join(' ')}
            </Input.Error>
          </td>
        </tr>
      )}
    </>
  );
}
