import { Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { analystSchema } from '../../../../shared/contract/common.ts';
import { PinInput } from '../../../analyst/pin-dialog.tsx';
import { FormDialog } from '../../../components/form-dialog.tsx';
import { SignedDialog } from '../../../components/signed-dialog.tsx';
import { useEngine } from '../../../engine/engine-provider.tsx';
import { showDone, useAction } from '../../../engine/use-action.ts';
import { useNewPin } from './new-pin.tsx';

interface EntryProps {
  name: string;
  onClose(): void;
}

const PIN_RULE = '4 to 12 digits';

/** With a name, it brings back that analyst. */
export function AddDialog({ name: retired, onClose }: Partial<EntryProps> & Pick<EntryProps, 'onClose'>) {
  const { client } = useEngine();
  const [name, setName] = useState(retired ?? '');
  const { fields, pin, isEmpty } = useNewPin({ description: `${PIN_RULE}, or none` });
  return (
    <SignedDialog
      title={retired ? `Bring back ${retired}` : 'Add an analyst'}
      submitLabel={retired ? 'Bring back' : 'Add'}
      ready={name.trim() !== '' && (pin !== null || isEmpty)}
      change={(analyst) => client.analysts.add({ analyst, name, newPin: pin })}
      onClose={onClose}
    >
      {!retired && (
        <TextInput
          data-autofocus
          label="Analyst’s name"
          maxLength={analystSchema.maxLength ?? undefined}
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
        />
      )}
      {fields}
      <Text>Let the analyst type the PIN themselves.</Text>
    </SignedDialog>
  );
}

export function SetPinDialog({ name, onClose }: EntryProps) {
  const { client } = useEngine();
  const { fields, pin } = useNewPin({ description: PIN_RULE, first: true });
  async function change(analyst: string) {
    await client.analysts.setPin({ analyst, name, newPin: pin });
    showDone(`${name} has a new PIN.`);
  }
  return (
    <SignedDialog
      title={`A new PIN for ${name}`}
      submitLabel="Save"
      ready={pin !== null}
      change={change}
      onClose={onClose}
    >
      {fields}
      <Text>Let {name} type it. If the old one is forgotten, a colleague must be the one working.</Text>
    </SignedDialog>
  );
}

export function ChangePinDialog({ name, onClose }: EntryProps) {
  const { client } = useEngine();
  const [oldPin, setOldPin] = useState('');
  const { fields, pin } = useNewPin({ description: PIN_RULE });
  const change = useAction(async (newPin: string) => {
    await client.analysts.changeOwnPin({ analyst: name, pin: oldPin, newPin });
    showDone(`${name} has a new PIN.`);
    onClose();
  });
  return (
    <FormDialog
      title={`Change the PIN of ${name}`}
      submitLabel="Save"
      ready={pin !== null && oldPin !== ''}
      pending={change.pending}
      onSubmit={() => pin && change.run(pin)}
      onClose={onClose}
    >
      <PinInput data-autofocus label="Present PIN" value={oldPin} onChange={setOldPin} />
      {fields}
    </FormDialog>
  );
}

export function RemovePinDialog({ name, onClose }: EntryProps) {
  const { client } = useEngine();
  return (
    <SignedDialog
      title={`Remove the PIN of ${name}`}
      submitLabel="Remove"
      danger
      change={(analyst) => client.analysts.setPin({ analyst, name, newPin: null })}
      onClose={onClose}
    >
      <Text>The name is then not protected, and cannot approve under two-person review.</Text>
    </SignedDialog>
  );
}

export function RetireDialog({ name, onClose }: EntryProps) {
  const { client } = useEngine();
  return (
    <SignedDialog
      title={`Retire ${name}`}
      submitLabel="Retire"
      danger
      change={(analyst) => client.analysts.retire({ analyst, name })}
      onClose={onClose}
    >
      <Text>No one can act under the name any more. What was done and approved under it stands.</Text>
    </SignedDialog>
  );
}
