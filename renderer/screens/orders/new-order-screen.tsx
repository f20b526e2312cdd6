import { Button, Checkbox, Group, Select, SimpleGrid, Stack } from '@mantine/core';
import { randomId, useListState, useSetState } from '@mantine/hooks';
import { IconPlus } from '@tabler/icons-react';
import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { NamedChoice, OrderChoices } from '../../../shared/contract/orders.ts';
import {
  MOST_NEW_SAMPLES,
  type NewOrder,
  newOrderSchema,
  ORDER_LABELS,
  orderFormSchema,
  type SampleDraft,
} from '../../../shared/order-forms.ts';
import { Form } from '../../components/form.tsx';
import { Hint, Page, Section } from '../../components/page.tsx';
import { Loaded } from '../../components/query-state.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { useSignedAction } from '../../engine/use-action.ts';
import { onlyOf, toOptions, useOrderChoices } from './forms/choices.ts';
import { NewSampleRow } from './forms/new-sample-row.tsx';
import { OrderFields } from './forms/order-fields.tsx';
import { BLANK_SAMPLE } from './forms/sample-fields.tsx';
import { OfflineBanner, useOffline } from './offline.tsx';
import { showWritten } from './show-written.ts';
import { useScanner } from './use-scanner.ts';

export function NewOrderScreen() {
  const choices = useOrderChoices();
  // Scanning a tag into a field must not create the order.
  useScanner();
  return (
    <Page title="New order">
      <OfflineBanner>Creating an order must wait.</OfflineBanner>
      <Loaded query={choices}>{(loaded) => <NewOrderForm choices={loaded} />}</Loaded>
    </Page>
  );
}

/** The samples of an order are mostly alike, so each starts with the type, tests and urgency of the one before. */
function sampleAfter({ typeId, testPackageIds, dueOn, rushed }: SampleDraft = BLANK_SAMPLE) {
  return { ...BLANK_SAMPLE, typeId, testPackageIds, dueOn, rushed, key: randomId() };
}

function NewOrderForm({ choices }: { choices: OrderChoices }) {
  const { client } = useEngine();
  const [, navigate] = useLocation();
  const offline = useOffline();
  const [order, change] = useSetState({
    ...orderFormSchema.parse({}),
    clientId: onlyOf(choices.clients),
    labLicenceId: onlyOf(choices.labLicences),
    received: true,
    emailClient: false,
  });
  const [samples, sampleList] = useListState([sampleAfter()]);
  const [tried, setTried] = useState(false);
  const clientLicences = choices.clients.find(({ id }) => id === order.clientId)?.licences ?? [];

  const create = useSignedAction(async (placed: NewOrder, analyst) => {
    const written = await client.orders.create({ ...placed, analyst });
    showWritten(written, `Order ${written.id} was created.`);
    navigate('/orders');
  });

  function submit() {
    setTried(true);
    const { data } = newOrderSchema.safeParse({ ...order, samples });
    if (data) create.run(data);
  }

  const licenceSelect = (key: 'clientLicenceId' | 'labLicenceId', label: string, licences: NamedChoice[]) =>
    licences.length > 1 && (
      <Select
        label={label}
        data={toOptions(licences)}
        value={order[key]}
        error={tried && order[key] === null && 'Choose the licence'}
        onChange={(id) => change({ [key]: id })}
      />
    );

  return (
    <Form onSubmit={submit}>
      <Stack p="md" maw={1100} gap="lg">
        <SimpleGrid cols={3} spacing="xs">
          <Select
            label="Client"
            searchable
            nothingFoundMessage="The LIMS has no such client"
            data={toOptions(choices.clients)}
            value={order.clientId}
            error={tried && order.clientId === null && 'Choose the client'}
            onChange={(clientId) => change({ clientId, clientLicenceId: null })}
          />
          {licenceSelect('clientLicenceId', ORDER_LABELS.clientLicenceId, clientLicences)}
          {licenceSelect('labLicenceId', 'Lab’s licence', choices.labLicences)}
        </SimpleGrid>
        <Section title="Samples">
          {samples.map((sample, index) => (
            <NewSampleRow
              key={sample.key}
              number={index + 1}
              sample={sample}
              choices={choices}
              showProblems={tried}
              onChange={(changed) => sampleList.setItem(index, { ...sample, ...changed })}
              onRemove={samples.length > 1 ? () => sampleList.remove(index) : undefined}
            />
          ))}
          <Group>
            <Button
              variant="default"
              leftSection={<IconPlus />}
              disabled={samples.length >= MOST_NEW_SAMPLES}
              onClick={() => sampleList.append(sampleAfter(samples.at(-1)))}
            >
              Add a sample
            </Button>
            <Hint>
              A cannabis sample needs its strain. The arrow opens its due date, rush, tracking IDs and
              servings.
            </Hint>
          </Group>
        </Section>
        <Section title="Optional details">
          <SimpleGrid cols={4} spacing="xs">
            <OrderFields form={order} onChange={change} />
          </SimpleGrid>
        </Section>
        <Stack gap="xs">
          <Checkbox
            label="The lab has the samples"
            description="The order starts In Progress. Otherwise it starts Placed, and results wait until it is received."
            checked={order.received}
            onChange={(event) => change({ received: event.currentTarget.checked })}
          />
          <Checkbox
            label="Email the client that the order was placed"
            checked={order.emailClient}
            onChange={(event) => change({ emailClient: event.currentTarget.checked })}
          />
        </Stack>
        <Group gap="xs">
          <Button type="submit" disabled={offline} loading={create.pending}>
            Create order
          </Button>
          <Button component={Link} href="/orders" variant="default">
            Cancel
          </Button>
        </Group>
      </Stack>
    </Form>
  );
}
