import { Checkbox, Group, MultiSelect, NumberInput, Table, TextInput } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { PackageFields, PackageView } from '../../../../shared/contract/lims-set-up.ts';
import { DialogButton } from '../../../components/dialog-button.tsx';
import { Section } from '../../../components/page.tsx';
import { Loaded } from '../../../components/query-state.tsx';
import { SignedDialog } from '../../../components/signed-dialog.tsx';
import { Status } from '../../../components/status.tsx';
import { useEngine } from '../../../engine/engine-provider.tsx';
import { useFields } from './fields.tsx';

const CENTS_IN_DOLLAR = 100;
const DOLLARS = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
const NEW_PACKAGE: PackageFields = {
  name: '',
  description: '',
  testTypeIds: [],
  priceCents: 0,
  minimumQuantity: 0,
  active: true,
};

export function Packages() {
  const { api } = useEngine();
  const query = useQuery(api.limsSetUp.packages.queryOptions());
  const testTypes = query.data?.testTypes.map(({ id, name }) => ({ value: id, label: name })) ?? [];
  const add = (
    <DialogButton
      variant="filled"
      leftSection={<IconPlus />}
      dialog={(close) => <PackageDialog testTypes={testTypes} onClose={close} />}
    >
      Add a package
    </DialogButton>
  );
  return (
    <Section
      title="Test packages"
      description="Samples keep the price at which they were ordered."
      action={add}
    >
      <Loaded query={query}>
        {({ packages }) => (
          <Table>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Package</Table.Th>
                <Table.Th>Tests</Table.Th>
                <Table.Th ta="right">Price</Table.Th>
                <Table.Th pl="lg">State</Table.Th>
                <Table.Td />
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {packages.map((item) => (
                <Table.Tr key={item.id}>
                  <Table.Td>{item.name}</Table.Td>
                  <Table.Td>
                    {testTypes
                      .filter(({ value }) => item.testTypeIds.includes(value))
                      .map(({ label }) => label)
                      .join(', ')}
                  </Table.Td>
                  <Table.Td ta="right">
                    {item.priceCents > 0 ? DOLLARS.format(item.priceCents / CENTS_IN_DOLLAR) : 'On request'}
                  </Table.Td>
                  <Table.Td pl="lg">
                    <Status
                      look={
                        item.active ? { label: 'Offered', tone: 'good' } : { label: 'Retired', tone: 'quiet' }
                      }
                    />
                  </Table.Td>
                  <Table.Td ta="right">
                    <DialogButton
                      size="compact-sm"
                      aria-label={`Edit ${item.name}`}
                      dialog={(close) => <PackageDialog item={item} testTypes={testTypes} onClose={close} />}
                    >
                      Edit…
                    </DialogButton>
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        )}
      </Loaded>
    </Section>
  );
}

interface PackageDialogProps {
  item?: PackageView;
  testTypes: { value: number; label: string }[];
  onClose(): void;
}

function PackageDialog({ item, testTypes, onClose }: PackageDialogProps) {
  const { client } = useEngine();
  const { fields, change, text } = useFields<PackageFields>(item ?? NEW_PACKAGE);

  return (
    <SignedDialog
      title={item ? `Edit ${item.name}` : 'Add a test package'}
      submitLabel="Save package"
      change={(analyst) => client.limsSetUp.savePackage({ analyst, id: item?.id, fields })}
      onClose={onClose}
    >
      <TextInput label="Name" required data-autofocus {...text('name')} />
      <MultiSelect
        label="Tests"
        description="They cannot change once the package has been ordered."
        required
        searchable
        data={testTypes}
        value={fields.testTypeIds}
        onChange={(testTypeIds) => change({ testTypeIds })}
      />
      <TextInput label="Description" {...text('description')} />
      <Group grow gap="sm">
        <NumberInput
          label="Price ($)"
          placeholder="On request"
          hideControls
          allowNegative={false}
          decimalScale={2}
          defaultValue={fields.priceCents / CENTS_IN_DOLLAR || ''}
          onChange={(dollars) => change({ priceCents: Math.round(Number(dollars) * CENTS_IN_DOLLAR) })}
        />
        <NumberInput
          label="Least amount of sample"
          placeholder="None"
          hideControls
          allowNegative={false}
          defaultValue={fields.minimumQuantity || ''}
          onChange={(quantity) => change({ minimumQuantity: Number(quantity) })}
        />
      </Group>
      {item && (
        <Checkbox
          label="Retired"
          description="It can no longer be ordered, and stays on the samples that have it."
          checked={!fields.active}
          onChange={(event) => change({ active: !event.currentTarget.checked })}
        />
      )}
    </SignedDialog>
  );
}
