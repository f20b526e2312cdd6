import { Group, Select, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { SampleInLims } from '../../../../shared/contract/orders.ts';
import { decimal, toPlain } from '../../../../shared/decimal.ts';
import { WEIGHT_UNITS } from '../../../../shared/lims/choices.ts';
import type { WeightChange } from '../../../../shared/order-forms.ts';
import { positiveDecimalSchema } from '../../../../shared/setting-fields.ts';
import { FormDialog } from '../../../components/form-dialog.tsx';
import { useEngine } from '../../../engine/engine-provider.tsx';
import { useSignedAction } from '../../../engine/use-action.ts';
import { showWritten } from '../show-written.ts';

const CHANGES: { label: string; reason: WeightChange['reason']; sign: 1 | -1 }[] = [
  { label: 'Used', reason: 'used', sign: -1 },
  { label: 'Destroyed', reason: 'destroyed', sign: -1 },
  { label: 'Returned to the client', reason: 'returned', sign: -1 },
  { label: 'Lost', reason: 'lost', sign: -1 },
  { label: 'Stolen', reason: 'stolen', sign: -1 },
  { label: 'Received first', reason: 'initial', sign: 1 },
  { label: 'Received more', reason: 'addition', sign: 1 },
  { label: 'Corrected down', reason: 'other', sign: -1 },
  { label: 'Corrected up', reason: 'other', sign: 1 },
];

export function WeightDialog(props: { sampleId: string; weight: SampleInLims['weight']; onClose(): void }) {
  const { sampleId, weight, onClose } = props;
  const { client } = useEngine();
  // Kept as it was at the opening, so that a second try is known for the same change.
  const [from] = useState(weight.amount);
  const [label, setLabel] = useState<string | null>(from === null ? 'Received first' : 'Used');
  const [typed, setTyped] = useState('');
  const [unit, setUnit] = useState(WEIGHT_UNITS.find((known) => known === weight.unit) ?? 'g');
  const [notes, setNotes] = useState('');

  const change = CHANGES.find((known) => known.label === label);
  const size = positiveDecimalSchema.safeParse(typed).data;
  const amount = change && size ? decimal(size).times(change.sign) : null;
  const left = amount?.plus(from ?? 0);
  const adjust = useSignedAction(async (signed: Pick<WeightChange, 'amount' | 'reason'>, analyst) => {
    const written = await client.orders.adjustWeight({ ...signed, sampleId, analyst, from, unit, notes });
    showWritten(written, `The weight on hand of ${sampleId} was changed.`);
    onClose();
  });

  return (
    <FormDialog
      title={`Weight on hand: ${sampleId}`}
      submitLabel="Save"
      ready={left?.gte(0) ?? false}
      pending={adjust.pending}
      onSubmit={() => change && amount && adjust.run({ amount: amount.toNumber(), reason: change.reason })}
      onClose={onClose}
    >
      <Group gap="xs" align="flex-start" wrap="nowrap">
        <Select
          label="Change"
          flex={2}
          data={CHANGES.map((known) => known.label)}
          value={label}
          onChange={setLabel}
        />
        <TextInput
          data-autofocus
          label="Amount"
          flex={1}
          inputMode="decimal"
          value={typed}
          error={(typed !== '' && !size && 'Such as 0.25') || (left?.lt(0) && 'More than is on hand')}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        <Select
          label="Unit"
          w={84}
          data={WEIGHT_UNITS}
          disabled={Boolean(from)}
          value={unit}
          onChange={(chosen) => setUnit(chosen ?? unit)}
        />
      </Group>
      <TextInput
        label="Notes (optional)"
        maxLength={500}
        value={notes}
        onChange={(event) => setNotes(event.currentTarget.value)}
      />
      <Text role="status">
        {from === null ? 'No weight is recorded yet.' : `${toPlain(from)} ${unit} is on hand.`}{' '}
        {left?.gte(0) && `After this: ${toPlain(left)} ${unit}.`}
      </Text>
    </FormDialog>
  );
}
