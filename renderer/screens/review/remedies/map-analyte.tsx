import { Button, Group, Select, Text } from '@mantine/core';
import { useState } from 'react';
import type { Hold } from '../../../../shared/holds.ts';
import { categoriesOf } from '../../../../shared/settings.ts';
import { bySuggestion } from '../../../components/compound-choices.ts';
import { DialogButton } from '../../../components/dialog-button.tsx';
import { Hint } from '../../../components/page.tsx';
import { useCompounds } from '../../../components/use-compounds.ts';
import { mapping, useChangeInstrument, useInstrumentSettings, useOpenResult } from '../open-result.ts';
import { InstrumentDialog } from './instrument-dialogs.tsx';

export function MapAnalyte({ label, suggestions }: { label: string; suggestions: string[] }) {
  const { result } = useOpenResult();
  const compounds = useCompounds(categoriesOf(useInstrumentSettings() ?? result));
  const change = useChangeInstrument();
  const [chosen, setChosen] = useState<string | null>(null);
  const { suggested } = bySuggestion(compounds, suggestions);

  // No single click saves a mapping, since it can send results at once and for good.
  return (
    <Group gap={8} w="100%" role="group" aria-label={`Map ${label}`}>
      <Select
        aria-label={`Compound for ${label}`}
        placeholder="Find a compound"
        nothingFoundMessage="The LIMS has no such compound"
        searchable
        w={200}
        data={compounds}
        value={chosen}
        onChange={setChosen}
      />
      <Button
        disabled={chosen === null}
        loading={change.pending}
        onClick={() => change.run(mapping([label], chosen))}
      >
        Map
      </Button>
      <DialogButton dialog={(close) => <LeaveOutLabelsDialog labels={[label]} onClose={close} />}>
        Leave out…
      </DialogButton>
      {suggested.length > 0 && <Hint>Perhaps:</Hint>}
      {suggested.map(({ value, label: name }) => (
        <Button key={value} variant="light" size="compact-sm" onClick={() => setChosen(value)}>
          {name}
        </Button>
      ))}
    </Group>
  );
}

function LeaveOutLabelsDialog({ labels, onClose }: { labels: string[]; onClose(): void }) {
  return (
    <InstrumentDialog title="Always leave out" change={mapping(labels, null)} onClose={onClose}>
      <Text>No value is sent for {labels.join(', ')}.</Text>
    </InstrumentDialog>
  );
}

export function MappingFooter({ holds }: { holds: Hold[] }) {
  const { instrument } = useOpenResult().result;
  const labels = holds
    .flatMap(({ remedies }) => remedies)
    .flatMap((remedy) => (remedy.kind === 'map-analyte' ? [remedy.label] : []));

  return (
    <Group justify="space-between" gap="xs">
      <Hint>A mapping is saved for {instrument.name}, and applies to its other held and future results.</Hint>
      {labels.length > 1 && (
        <DialogButton
          size="compact-sm"
          dialog={(close) => <LeaveOutLabelsDialog labels={labels} onClose={close} />}
        >
          Leave out all {labels.length}…
        </DialogButton>
      )}
    </Group>
  );
}
