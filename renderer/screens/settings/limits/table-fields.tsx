import { Autocomplete, Checkbox, Select, SimpleGrid, Textarea, TextInput } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import type { ChangeEvent } from 'react';
import type { TableHead } from '../../../../shared/limit-import.ts';
import { classNamed } from '../../../../shared/limit-tables.ts';
import type { ProductClass } from '../../../../shared/limits.ts';
import { CATEGORY_CHOICES } from '../../../labels.ts';
import type { Problems } from './draft.ts';
import { COMPARATOR_CHOICES, ROUNDING_CHOICES } from './wording.ts';

type TextField = 'name' | 'from' | 'until' | 'source' | 'sourceDate' | 'note';

interface TableFieldsProps {
  head: TableHead;
  classes: ProductClass[];
  problems: Problems;
  /** Once a table has analytes, they tie it to its category. */
  categoryIsFixed: boolean;
  change(fields: Partial<TableHead>): void;
}

const DATE = { placeholder: 'YYYY-MM-DD' };

export function TableFields({ head, classes, problems, categoryIsFixed, change }: TableFieldsProps) {
  const text = (field: TextField) => ({
    value: head[field] ?? '',
    error: problems.get(field),
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      change({ [field]: event.currentTarget.value }),
  });
  const productClass = head.productClass ?? '';
  const isNewClass = productClass.trim() !== '' && !classNamed(classes, productClass);

  return (
    <>
      <SimpleGrid cols={3} spacing="sm" verticalSpacing="xs">
        <TextInput label="Name" {...text('name')} />
        <Select
          label="Category"
          searchable
          readOnly={categoryIsFixed}
          variant={categoryIsFixed ? 'filled' : 'default'}
          rightSection={categoryIsFixed ? <IconLock aria-hidden /> : undefined}
          data={CATEGORY_CHOICES}
          value={head.category}
          onChange={(category) => category && change({ category })}
        />
        <Autocomplete
          label="Product class"
          placeholder="Every product"
          description={isNewClass && 'A new class, which is added with the table.'}
          inputWrapperOrder={['label', 'input', 'description', 'error']}
          data={classes.map(({ name }) => name)}
          filter={({ options }) => options}
          value={productClass}
          error={problems.get('productClass')}
          onChange={(typed) => change({ productClass: typed })}
        />
        <SimpleGrid cols={2} spacing="xs">
          <TextInput label="First test date" {...DATE} {...text('from')} />
          <TextInput label="Last test date" {...DATE} {...text('until')} />
        </SimpleGrid>
        <Select
          label="A result fails when it is"
          placeholder="Choose"
          data={COMPARATOR_CHOICES}
          value={head.comparator}
          error={problems.get('comparator')}
          onChange={(comparator) => change({ comparator })}
        />
        <Select
          label="A result is compared"
          data={ROUNDING_CHOICES}
          value={head.rounding}
          onChange={(rounding) => rounding && change({ rounding })}
        />
        <TextInput label="Source" style={{ gridColumn: 'span 2' }} {...text('source')} />
        <TextInput label="Date of the source" {...DATE} {...text('sourceDate')} />
      </SimpleGrid>
      <Textarea
        label="Note"
        placeholder="Footnotes of the rule, such as exemptions"
        autosize
        {...text('note')}
      />
      {(head.category === 'cannabinoids' || head.lessUncertainty) && (
        <Checkbox
          label="Total THC complies if the low end of its uncertainty does, as for hemp"
          checked={head.lessUncertainty}
          onChange={(event) => change({ lessUncertainty: event.currentTarget.checked })}
        />
      )}
    </>
  );
}
