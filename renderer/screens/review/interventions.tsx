import { Alert, Stack, Text } from '@mantine/core';
import { IconFileCheck, IconFlag } from '@tabler/icons-react';
import { HOLD_TITLES } from '../../../shared/holds.ts';
import { Hint, Section } from '../../components/page.tsx';
import { useOpenResult } from './open-result.ts';

export function Flag() {
  if (!useOpenResult().result.flagged) return null;
  return (
    <Alert color="red" icon={<IconFlag />} title="Flagged after it was sent">
      The LIMS still has the earlier version. Do not publish this sample until the result is settled.
    </Alert>
  );
}

export function PublishedEarlier() {
  if (useOpenResult().result.publication !== 'other') return null;
  return (
    <Alert role="note" color="yellow" icon={<IconFileCheck />}>
      This test was published, perhaps with values that this result sent earlier. The client keeps that
      certificate until the sample is published again.
    </Alert>
  );
}

/** What an approver must not have to dig out of the history. */
export function Interventions() {
  const { overrides, lines } = useOpenResult().result;
  const entries = [
    ...overrides.map(({ key, code, message, by, reason }) => ({
      key,
      what: `${HOLD_TITLES[code]}: ${message}`,
      why: `Accepted by ${by}: ${reason}`,
    })),
    ...lines.flatMap(({ key, reading, correction }) =>
      correction
        ? {
            key,
            what: `${reading.analyte} (${reading.at}) is “${reading.raw}” in the file, and counts as ${correction.value}.`,
            why: `Corrected by ${correction.by}: ${correction.reason}`,
          }
        : [],
    ),
  ];
  if (entries.length === 0) return null;
  return (
    <Section title="Overrides and corrections">
      <Stack gap="xs">
        {entries.map(({ key, what, why }) => (
          <div key={key}>
            <Text>{what}</Text>
            <Hint>{why}</Hint>
          </div>
        ))}
      </Stack>
    </Section>
  );
}
