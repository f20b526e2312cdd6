import { SimpleGrid } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { useState } from 'react';
import type { NamedChoice, OrderChoices, SampleInLims } from '../../../../shared/contract/orders.ts';
import { type SampleDraft, type SampleForm, sampleFormSchema } from '../../../../shared/order-forms.ts';
import { FormDialog } from '../../../components/form-dialog.tsx';
import { Loaded } from '../../../components/query-state.tsx';
import { useEngine } from '../../../engine/engine-provider.tsx';
import { type Action, showDone, useSignedAction } from '../../../engine/use-action.ts';
import { showWritten } from '../show-written.ts';
import { useOrderChoices } from './choices.ts';
import { BLANK_SAMPLE, FurtherFields, MainFields } from './sample-fields.tsx';

export function AddSampleDialog({ orderId, onClose }: { orderId: string; onClose(): void }) {
  const { client } = useEngine();
  const add = useSignedAction(async (sample: SampleForm, analyst) => {
    showWritten(await client.orders.addSample({ orderId, sample, analyst }), `${sample.name} was added.`);
    onClose();
  });
  return (
    <SampleDialog
      title={`Add a sample to order ${orderId}`}
      submitLabel="Add"
      start={BLANK_SAMPLE}
      save={add}
      onClose={onClose}
    />
  );
}

export function EditSampleDialog(props: { sampleId: string; sample: SampleInLims; onClose(): void }) {
  const { sampleId, sample, onClose } = props;
  const { client } = useEngine();
  // Kept as it was at the opening, since it is what this person's changes are measured from.
  const [before] = useState(sample.form);
  const edit = useSignedAction(async (after: SampleForm, analyst) => {
    await client.orders.editSample({ sampleId, before, after, analyst });
    showDone(`Sample ${sampleId} was saved.`);
    onClose();
  });
  return (
    <SampleDialog
      title={`Edit sample ${sampleId}`}
      submitLabel="Save"
      start={before}
      ownPackages={sample.testPackages}
      save={edit}
      onClose={onClose}
    />
  );
}

interface SampleDialogProps {
  title: string;
  submitLabel: string;
  start: SampleDraft;
  ownPackages?: NamedChoice[];
  save: Action<SampleForm>;
  onClose(): void;
}

function SampleDialog({ start, ownPackages = [], save, ...dialog }: SampleDialogProps) {
  const choices = useOrderChoices();
  const [sample, onChange] = useSetState(start);
  const [tried, setTried] = useState(false);

  function submit() {
    setTried(true);
    const { data } = sampleFormSchema.safeParse(sample);
    if (data) save.run(data);
  }

  return (
    <FormDialog {...dialog} wide ready={choices.data !== undefined} pending={save.pending} onSubmit={submit}>
      <Loaded query={choices}>
        {(loaded) => {
          const fields = { sample, onChange, showProblems: tried, choices: withRetired(loaded, ownPackages) };
          return (
            <>
              <SimpleGrid cols={3} spacing="xs">
                <MainFields {...fields} autoFocus />
              </SimpleGrid>
              <FurtherFields {...fields} />
            </>
          );
        }}
      </Loaded>
    </FormDialog>
  );
}

function withRetired(choices: OrderChoices, own: NamedChoice[]): OrderChoices {
  const retired = own.filter(({ id }) => !choices.testPackages.some((offered) => offered.id === id));
  return {
    ...choices,
    testPackages: [...choices.testPackages, ...retired.map((known) => ({ ...known, testTypes: [] }))],
  };
}
