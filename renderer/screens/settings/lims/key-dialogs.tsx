import { Button, Checkbox, Group, Modal, Select, Stack, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import type { IssuedKey, KeyView } from '../../../../shared/contract/lims-set-up.ts';
import { FormDialog } from '../../../components/form-dialog.tsx';
import { Loaded } from '../../../components/query-state.tsx';
import { SignedDialog } from '../../../components/signed-dialog.tsx';
import { useFocusReturn } from '../../../components/use-focus-return.ts';
import { useEngine } from '../../../engine/engine-provider.tsx';
import { ON_DEMAND } from '../../../engine/refresh.ts';
import { useSignedAction } from '../../../engine/use-action.ts';
import { useFields } from './fields.tsx';

interface KeyDialogProps {
  item: KeyView;
  onIssued(issued: IssuedKey): void;
  onClose(): void;
}

/** No client has this ID. */
const THE_LAB = { value: 0, label: 'The lab, with access to all of its data' };

export function KeyDialog({ item, onIssued, onClose }: Omit<KeyDialogProps, 'item'> & { item?: KeyView }) {
  const { api, client } = useEngine();
  const choices = useQuery(api.orders.choices.queryOptions({ enabled: !item, meta: ON_DEMAND }));
  const { fields, change, text } = useFields({ label: item?.label ?? '', signing: item?.signing ?? true });
  const [holderId, setHolderId] = useState(THE_LAB.value);
  const save = useSignedAction(async (changed: typeof fields, analyst) => {
    if (item) await client.limsSetUp.changeKey({ analyst, id: item.id, ...changed });
    else onIssued(await client.limsSetUp.addKey({ analyst, clientId: holderId || undefined, ...changed }));
    onClose();
  });
  return (
    <FormDialog
      title={item ? `Edit ${item.label}` : 'Make a key'}
      submitLabel={item ? 'Save key' : 'Make key'}
      pending={save.pending}
      onSubmit={() => save.run(fields)}
      onClose={onClose}
    >
      <TextInput
        label="Label"
        description="It is the user’s name in the orders’ logs."
        required
        data-autofocus
        {...text('label')}
      />
      {!item && (
        <Loaded query={choices}>
          {({ clients }) => (
            <Select
              label="For"
              searchable
              data={[THE_LAB, ...clients.map(({ id, name }) => ({ value: id, label: name }))]}
              value={holderId}
              onChange={(id) => id !== null && setHolderId(id)}
            />
          )}
        </Loaded>
      )}
      <Checkbox
        label="Accept the key without a signature"
        description="Only for a tool that cannot sign. Anyone who sees the key can then use it."
        checked={!fields.signing}
        onChange={(event) => change({ signing: !event.currentTarget.checked })}
      />
    </FormDialog>
  );
}

export function RenewDialog({ item, onIssued, onClose }: KeyDialogProps) {
  const { client } = useEngine();
  const renew = useSignedAction(async (id: number, analyst) => {
    onIssued(await client.limsSetUp.renewKey({ analyst, id }));
    onClose();
  });
  return (
    <FormDialog
      title={`Renew ${item.label}`}
      submitLabel="Renew"
      danger
      pending={renew.pending}
      onSubmit={() => renew.run(item.id)}
      onClose={onClose}
    >
      <Text>It gets a new key and secret. The old pair stops working at once.</Text>
    </FormDialog>
  );
}

export function RevokeDialog({ item, onClose }: KeyDialogProps) {
  const { client } = useEngine();

  return (
    <SignedDialog
      title={`Revoke ${item.label}`}
      submitLabel="Revoke"
      danger
      change={(analyst) => client.limsSetUp.revokeKey({ analyst, id: item.id })}
      onClose={onClose}
    >
      <Text>Whatever uses this key loses the LIMS at once. This cannot be undone.</Text>
    </SignedDialog>
  );
}

/** Only its button closes it, since a slip of the hand would lose the secret. */
export function SecretDialog({ issued, onClose }: { issued: IssuedKey; onClose(): void }) {
  useFocusReturn();
  return (
    <Modal
      opened
      title={`The key for ${issued.label}`}
      size={720}
      yOffset="14dvh"
      closeOnEscape={false}
      withCloseButton={false}
      onClose={onClose}
    >
      <Stack gap="sm">
        <Text>Copy both now. They are not shown again; if they are lost, renew the key.</Text>
        <Copyable label="API key" value={issued.apiKey} />
        <Copyable label="API secret" value={issued.apiSecret} />
        <Group justify="flex-end" mt="xs">
          <Button onClick={onClose}>I have copied them</Button>
        </Group>
      </Stack>
    </Modal>
  );
}

function Copyable({ label, value }: { label: string; value: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);

  // The desktop app grants the page no permission, and the newer clipboard API needs one.
  function copy() {
    field.current?.select();
    setCopied(document.execCommand('copy'));
  }
  return (
    <Group gap="xs" align="flex-end" wrap="nowrap">
      <TextInput ref={field} label={label} readOnly flex={1} spellCheck={false} value={value} />
      <Button variant="default" w={84} onClick={copy}>
        {copied ? 'Copied' : 'Copy'}
      </Button>
    </Group>
  );
}
