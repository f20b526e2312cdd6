import { Alert, Button, Code, Group, Stack, Text } from '@mantine/core';
import { IconInfoCircle } from '@tabler/icons-react';
import { useState } from 'react';
import type { ConnectionStatus } from '../../../shared/contract/overview.ts';
import type { SettingsView } from '../../../shared/contract/settings.ts';
import { ChoiceGroup } from '../../components/choice-group.tsx';
import { useOverview } from '../../engine/use-overview.ts';
import type { Choice } from '../../labels.ts';
import { HostedForm } from './hosted-form.tsx';
import { useSaveConnection } from './use-save-connection.ts';

const KIND_CHOICES: Choice<ConnectionStatus['kind']>[] = [
  {
    value: 'embedded',
    label: 'The embedded LIMS',
    description: 'It runs inside Assay Bridge on this PC, and needs no account.',
  },
  {
    value: 'hosted',
    label: 'A hosted LIMS',
    description: 'Your lab’s LIMS service, or another PC’s embedded LIMS.',
  },
];

export function ConnectionSettings({ settings }: { settings: SettingsView }) {
  const { demo, connection, counts } = useOverview();
  const [kind, setKind] = useState(connection.kind);
  const save = useSaveConnection();

  const address = (
    <Text>
      The embedded LIMS answers at <Code>{connection.url}</Code>
    </Text>
  );
  if (demo) {
    return (
      <Stack maw={560}>
        {address}
        <Alert role="note" color="gray" icon={<IconInfoCircle />}>
          A demo lab cannot connect to a hosted LIMS, so its made-up results never reach a real one.
        </Alert>
      </Stack>
    );
  }

  const { held, queued, parked } = counts.results;
  const showsForm = kind === 'hosted' || connection.kind === 'hosted';
  return (
    <Stack maw={560} gap="sm">
      <ChoiceGroup label="Send results to" choices={KIND_CHOICES} value={kind} onChange={setKind} />
      {showsForm && held + queued + parked > 0 && (
        <Alert role="note" color="gray" icon={<IconInfoCircle />}>
          Some results are not delivered yet. Each stays with the LIMS that it was matched against, and is
          never sent to another.
        </Alert>
      )}
      {!showsForm && address}
      {kind === 'hosted' && <HostedForm settings={settings} />}
      {kind === 'embedded' && connection.kind === 'hosted' && (
        <Group>
          <Button loading={save.pending} onClick={() => save.run({ lims: null })}>
            Switch to the embedded LIMS
          </Button>
        </Group>
      )}
    </Stack>
  );
}
