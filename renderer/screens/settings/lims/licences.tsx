import { SimpleGrid, TextInput } from '@mantine/core';
import type { Licence, LicenceFields } from '../../../../shared/contract/lims-set-up.ts';
import { Hint } from '../../../components/page.tsx';
import { SignedDialog } from '../../../components/signed-dialog.tsx';
import { useEngine } from '../../../engine/engine-provider.tsx';
import { useFields } from './fields.tsx';

const NO_LICENCE: LicenceFields = { number: '', designation: '', type: '', nickname: '', code: '' };

interface LicenceDialogProps {
  holder: { id: number; name: string };
  licence?: Licence;
  onClose(): void;
}

export function LicenceDialog({ holder, licence, onClose }: LicenceDialogProps) {
  const { client } = useEngine();
  const { fields, text } = useFields<LicenceFields>(licence ?? NO_LICENCE);

  return (
    <SignedDialog
      title={`${licence ? 'Correct' : 'Add'} a licence of ${holder.name}`}
      submitLabel="Save licence"
      change={(analyst) =>
        client.limsSetUp.saveLicence({ analyst, holderId: holder.id, id: licence?.id, fields })
      }
      onClose={onClose}
    >
      <TextInput label="Licence number" required data-autofocus {...text('number')} />
      <SimpleGrid cols={2} spacing="sm">
        <TextInput label="Designation" placeholder="Such as Adult Use" {...text('designation')} />
        <TextInput label="Type" placeholder="Such as Testing Facility" {...text('type')} />
        <TextInput label="Nickname" {...text('nickname')} />
        <TextInput label="Code" placeholder="If the state has one" {...text('code')} />
      </SimpleGrid>
      <Hint>
        A correction, or a first licence, also shows on the orders placed so far. A published certificate
        never changes.
      </Hint>
    </SignedDialog>
  );
}
