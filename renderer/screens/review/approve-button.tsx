import { Button, Text } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { useState } from 'react';
import type { ResultDetail } from '../../../shared/contract/results.ts';
import type { NameAndPin } from '../../analyst/session.ts';
import { useEngine } from '../../engine/engine-provider.tsx';
import { refresh } from '../../engine/refresh.ts';
import { useDecide, useOpenResult } from './open-result.ts';
import { TwoPersonDialog } from './two-person-dialog.tsx';
import { nameOf } from './words.ts';

export function ApproveButton() {
  const { result } = useOpenResult();
  const decide = useDecide();
  /** As it was at the click, so that numbers which change behind the dialog are not approved. */
  const [seen, setSeen] = useState<ResultDetail | null>(null);
  const canApprove = result.holds.length > 0 && result.holds.every(({ code }) => code === 'needs-approval');

  return (
    <>
      <Button
        leftSection={<IconCheck />}
        disabled={!canApprove}
        title={canApprove ? undefined : 'Clear the holds first'}
        aria-haspopup={result.twoPerson ? 'dialog' : undefined}
        loading={decide.pending}
        onClick={() => (result.twoPerson ? setSeen(result) : decide.run({ kind: 'approve' }))}
      >
        Approve
      </Button>
      {seen && <ApproveDialog result={seen} onClose={() => setSeen(null)} />}
    </>
  );
}

function ApproveDialog({ result, onClose }: { result: ResultDetail; onClose(): void }) {
  const { id, version, approvedBy } = result;
  const { client, cache } = useEngine();

  async function approve(entered: NameAndPin) {
    await client.results.decide({ id, version, ...entered, decision: { kind: 'approve' } });
    await refresh(cache);
    onClose();
  }

  return (
    <TwoPersonDialog
      title={`Approve ${nameOf(result)}`}
      submitLabel="Approve"
      approvedBy={approvedBy}
      onSubmit={approve}
      onClose={onClose}
    >
      <Text>
        {approvedBy.length > 0
          ? `${approvedBy.join(' and ')} has approved these numbers. With your approval they are sent to the LIMS.`
          : 'Yours is the first of two approvals. It lapses if the numbers change.'}
      </Text>
    </TwoPersonDialog>
  );
}
