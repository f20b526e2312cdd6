import { Alert, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { useState } from 'react';
import { DecisionDialog, type DialogProps, ReasonDialog } from './decision-dialog.tsx';
import { useOpenResult } from './open-result.ts';
import { SampleSearch } from './sample-search.tsx';

export function RejectDialog({ onClose }: DialogProps) {
  return (
    <ReasonDialog
      title="Reject this result"
      submitLabel="Reject"
      danger
      decision={(reason) => ({ kind: 'reject', reason })}
      onClose={onClose}
    >
      <Text>It is kept under Rejected, and can be reopened.</Text>
      <RetractionWarning />
    </ReasonDialog>
  );
}

export function AssignDialog({ onClose }: DialogProps) {
  const [sampleId, setSampleId] = useState<string | null>(null);
  return (
    <DecisionDialog
      title="Assign to a sample"
      submitLabel="Assign"
      decision={sampleId === null ? null : { kind: 'assign-sample', sampleId }}
      onClose={onClose}
    >
      <Text>The readings become that sample’s result, which then needs approval.</Text>
      <RetractionWarning />
      <SampleSearch onChange={setSampleId} />
    </DecisionDialog>
  );
}

export function StartOverDialog({ onClose }: DialogProps) {
  return (
    <DecisionDialog
      title="Start over"
      submitLabel="Recalculate"
      decision={{ kind: 'reopen' }}
      onClose={onClose}
    >
      <Text>
        It is calculated again with the instrument’s settings as they are today. Readings that were left out,
        corrections, chosen injections, weights and accepted holds are forgotten. Its sample and typed prep
        stay.
      </Text>
    </DecisionDialog>
  );
}

export function LeaveOutDialog({ readingKeys, onClose }: DialogProps & { readingKeys: string[] }) {
  const { lines } = useOpenResult().result;
  const readings = lines.filter(({ key }) => readingKeys.includes(key)).map(({ reading }) => reading);
  return (
    <ReasonDialog
      title="Leave out of this result"
      submitLabel="Leave out"
      decision={(reason) => ({ kind: 'leave-out', readingKeys, reason })}
      onClose={onClose}
    >
      <Text>
        No value is sent for {readings.map(({ analyte, at }) => `${analyte} (${at})`).join(', ')}. Other
        results are not affected.
      </Text>
    </ReasonDialog>
  );
}

function RetractionWarning() {
  const { delivery, sample, publication } = useOpenResult().result;
  if (!delivery || !sample || delivery.state === 'withdrawn') return null;
  return (
    <Alert color="yellow" icon={<IconAlertTriangle />}>
      Any values that this result has sent are taken out of the LIMS draft of {sample.id}.{' '}
      {publication === 'none' ? 'If the sample was published, its' : 'This test is published: the'} client
      keeps that certificate until it is published again.
    </Alert>
  );
}
