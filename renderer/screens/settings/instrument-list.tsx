import { Box, Button, Group, Paper, Text } from '@mantine/core';
import { IconFolderPlus, IconPlus } from '@tabler/icons-react';
import { Link } from 'wouter';
import type { Instrument, SettingsView } from '../../../shared/contract/settings.ts';
import { categoryLabel } from '../../../shared/lims/categories.ts';
import { categoriesOf, reportingOf } from '../../../shared/settings.ts';
import { Age } from '../../components/age.tsx';
import { DialogButton } from '../../components/dialog-button.tsx';
import { Hint, Section } from '../../components/page.tsx';
import { Placeholder } from '../../components/query-state.tsx';
import { SignedDialog } from '../../components/signed-dialog.tsx';
import { FOLDER_LOOKS, Status } from '../../components/status.tsx';
import { useEngine } from '../../engine/engine-provider.tsx';
import { useOverview } from '../../engine/use-overview.ts';
import { counted, dotted } from '../../format.ts';
import { RELEASE_CHOICES } from '../../labels.ts';

export function InstrumentList({ settings: { instruments } }: { settings: SettingsView }) {
  const addButton = (
    <Button component={Link} href="/start/instrument" leftSection={<IconPlus />}>
      Add an instrument
    </Button>
  );
  if (instruments.length === 0) {
    return (
      <Placeholder icon={<IconFolderPlus />} title="No instruments yet" action={addButton}>
        Add one by pointing at the folder where it saves its exports.
      </Placeholder>
    );
  }
  return (
    <Section
      title="Instruments"
      description="Each folder is watched with its subfolders, and is only read."
      action={addButton}
    >
      {instruments.map((instrument) => (
        <InstrumentCard key={instrument.id} instrument={instrument} />
      ))}
    </Section>
  );
}

function InstrumentCard({ instrument }: { instrument: Instrument }) {
  const { id, settings } = instrument;
  const health = useOverview().instruments.find((candidate) => candidate.id === id)?.health;
  const tests = categoriesOf(settings).map(
    (category) => `${categoryLabel(category)} in ${reportingOf(settings, category).unit}`,
  );
  const release = RELEASE_CHOICES.find(({ value }) => value === settings.release)?.label.toLowerCase();

  return (
    <Paper withBorder p="sm" role="group" aria-label={settings.name}>
      <Group gap="xs" wrap="nowrap" align="flex-start">
        <Box flex={1} miw={0}>
          <Group gap="sm" mb={2}>
            <Text fw={600}>{settings.name}</Text>
            {health && <Status look={FOLDER_LOOKS[health.state]} />}
            {health?.lastScanAt && (
              <Hint>
                {health.state === 'unreachable' ? 'Last good scan' : 'Scanned'} <Age of={health.lastScanAt} />
                {health.polled && ' · Polled'}
                {!!health.ignoredCount &&
                  ` · ${counted(health.ignoredCount, 'file')} ignored for name or age`}
                {health.waiting.length > 0 && ` · ${counted(health.waiting.length, 'file')} not read yet`}
              </Hint>
            )}
          </Group>
          <Text>{dotted(...tests, `Sent ${release}`)}</Text>
          <Text c="dimmed">
            {dotted(
              settings.typed ? 'Typed under Type results' : settings.folder,
              settings.prepFolder && `Prep sheets in ${settings.prepFolder}`,
            )}
          </Text>
          {health?.message && <Text c="var(--app-warning)">{health.message}</Text>}
        </Box>
        <Button component={Link} href={`/settings/instruments/${id}`} variant="default">
          Edit
        </Button>
        <DialogButton dialog={(close) => <RemoveDialog instrument={instrument} onClose={close} />}>
          Remove…
        </DialogButton>
      </Group>
    </Paper>
  );
}

function RemoveDialog({ instrument, onClose }: { instrument: Instrument; onClose(): void }) {
  const { client } = useEngine();

  return (
    <SignedDialog
      title={`Remove ${instrument.settings.name}`}
      submitLabel="Remove"
      danger
      change={(analyst) => client.settings.removeInstrument({ id: instrument.id, analyst })}
      onClose={onClose}
    >
      <Text>
        {instrument.settings.typed
          ? 'It comes back if this test is typed again.'
          : 'Its folder is no longer watched.'}{' '}
        Its results stay, and those that are queued are still sent.
      </Text>
    </SignedDialog>
  );
}
