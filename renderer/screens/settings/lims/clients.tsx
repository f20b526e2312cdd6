import { Checkbox, Group, Select, Table, Text } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ClientFields, ClientView } from '../../../../shared/contract/lims-set-up.ts';
import { DialogButton } from '../../../components/dialog-button.tsx';
import { Pager, SearchBox, useListControls } from '../../../components/list-controls.tsx';
import { Hint, Section } from '../../../components/page.tsx';
import { Loaded } from '../../../components/query-state.tsx';
import { SignedDialog } from '../../../components/signed-dialog.tsx';
import { useEngine } from '../../../engine/engine-provider.tsx';
import { dotted } from '../../../format.ts';
import type { Choice } from '../../../labels.ts';
import { ContactFields, NO_CONTACT, useFields } from './fields.tsx';
import { LicenceDialog } from './licences.tsx';

const NEW_CLIENT: ClientFields = { ...NO_CONTACT, apiAccess: 'allowed', training: false };
const ACCESS_CHOICES: Choice<ClientFields['apiAccess']>[] = [
  { value: 'allowed', label: 'Allowed' },
  { value: 'restricted', label: 'Restricted' },
  { value: 'denied', label: 'Denied' },
];

export function Clients() {
  const { api } = useEngine();
  const controls = useListControls();
  const query = useQuery(
    api.limsSetUp.clients.queryOptions({ input: controls.query, placeholderData: keepPreviousData }),
  );
  const actions = (
    <Group gap="xs" wrap="nowrap">
      <SearchBox controls={controls} label="Name, email or licence" width={220} />
      <DialogButton
        variant="filled"
        leftSection={<IconPlus />}
        dialog={(close) => <ClientDialog onClose={close} />}
      >
        Add a client
      </DialogButton>
    </Group>
  );
  return (
    <Section title="Clients" description="One without an email address gets no emails." action={actions}>
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <Text c="dimmed">No client fits that search.</Text>
          ) : (
            <Table>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>Client</Table.Th>
                  <Table.Th>Email</Table.Th>
                  <Table.Th>Licences</Table.Th>
                  <Table.Td />
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {items.map((item) => (
                  <ClientRow key={item.id} item={item} />
                ))}
              </Table.Tbody>
            </Table>
          )
        }
      </Loaded>
      <Pager controls={controls} list={query.data} />
    </Section>
  );
}

function ClientRow({ item }: { item: ClientView }) {
  const { name, city, state, email, licences, training, apiAccess } = item;
  return (
    <Table.Tr>
      <Table.Td>
        {name}
        <Hint>
          {dotted(
            city && `${city}, ${state}`,
            training && 'For training',
            apiAccess !== 'allowed' && `API access ${apiAccess}`,
          )}
        </Hint>
      </Table.Td>
      <Table.Td>{email}</Table.Td>
      <Table.Td>
        <Group gap={4}>
          {licences.map((licence) => (
            <DialogButton
              key={licence.id}
              size="compact-xs"
              aria-label={`Correct ${licence.number}`}
              dialog={(close) => <LicenceDialog holder={item} licence={licence} onClose={close} />}
            >
              {licence.number}
            </DialogButton>
          ))}
          <DialogButton
            size="compact-xs"
            variant="subtle"
            aria-label={`Add a licence of ${name}`}
            dialog={(close) => <LicenceDialog holder={item} onClose={close} />}
          >
            Add…
          </DialogButton>
        </Group>
      </Table.Td>
      <Table.Td ta="right">
        <DialogButton
          size="compact-sm"
          aria-label={`Edit ${name}`}
          dialog={(close) => <ClientDialog item={item} onClose={close} />}
        >
          Edit…
        </DialogButton>
      </Table.Td>
    </Table.Tr>
  );
}

function ClientDialog({ item, onClose }: { item?: ClientView; onClose(): void }) {
  const { client } = useEngine();
  const { fields, change, text } = useFields<ClientFields>(item ?? NEW_CLIENT);

  return (
    <SignedDialog
      title={item ? `Edit ${item.name}` : 'Add a client'}
      submitLabel="Save client"
      wide
      change={(analyst) => client.limsSetUp.saveClient({ analyst, id: item?.id, fields })}
      onClose={onClose}
    >
      <ContactFields text={text} />
      <Group gap="xl" align="flex-end">
        <Select
          label="API access"
          description="Unless it is allowed, all of the client’s keys stop."
          data={ACCESS_CHOICES}
          value={fields.apiAccess}
          onChange={(apiAccess) => apiAccess && change({ apiAccess })}
        />
        <Checkbox
          label="A client for training"
          mb={8}
          checked={fields.training}
          onChange={(event) => change({ training: event.currentTarget.checked })}
        />
      </Group>
    </SignedDialog>
  );
}
