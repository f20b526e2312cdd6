import { ActionIcon, Box, Button, Group, Menu, Text, Title } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import { useState } from 'react';
import { categoryLabel } from '../../../shared/lims/categories.ts';
import { Status } from '../../components/status.tsx';
import { dotted } from '../../format.ts';
import { ApproveButton } from './approve-button.tsx';
import { ComparisonDrawer } from './comparison-drawer.tsx';
import type { DialogProps } from './decision-dialog.tsx';
import { useDecide, useOpenResult } from './open-result.ts';
import { AssignDialog, RejectDialog, StartOverDialog } from './result-dialogs.tsx';
import classes from './review.module.css';
import { SourceDrawer } from './source-drawer.tsx';
import { TraceDrawer } from './trace/trace-drawer.tsx';
import { lookOfResult, nameOf } from './words.ts';

const DIALOGS = {
  reject: RejectDialog,
  assign: AssignDialog,
  startOver: StartOverDialog,
  trace: TraceDrawer,
  source: Source,
  comparison: Comparison,
};

function Source({ onClose }: DialogProps) {
  return <SourceDrawer id={useOpenResult().result.id} onClose={onClose} />;
}

function Comparison({ onClose }: DialogProps) {
  const { result } = useOpenResult();
  return <ComparisonDrawer id={result.id} name={nameOf(result)} onClose={onClose} />;
}

export function ResultHeading() {
  const { result } = useOpenResult();
  const { state, sample, nameInFile } = result;
  const decide = useDecide();
  const [dialog, setDialog] = useState<keyof typeof DIALOGS | null>(null);
  const Dialog = dialog && DIALOGS[dialog];

  return (
    <Group component="header" className={classes.heading} gap="xs" wrap="nowrap">
      <Box flex={1} miw={0}>
        <Group gap="sm" style={{ rowGap: 0 }}>
          <Title order={2} miw={0}>
            {nameOf(result)}
          </Title>
          <span role="status">
            <Status look={lookOfResult(result)} />
          </span>
        </Group>
        <Text c="dimmed">
          {dotted(
            sample?.name,
            categoryLabel(result.category),
            result.instrument.name,
            sample && nameInFile !== sample.id && `“${nameInFile}” in the file`,
          )}
        </Text>
      </Box>

      {state === 'held' && <ApproveButton />}
      {state === 'rejected' && (
        <Button variant="default" loading={decide.pending} onClick={() => decide.run({ kind: 'reopen' })}>
          Reopen
        </Button>
      )}
      {state !== 'rejected' && state !== 'ignored' && (
        <Button variant="default" onClick={() => setDialog('reject')}>
          Reject…
        </Button>
      )}
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon variant="default" size={32} aria-label="More actions">
            <IconDots />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setDialog('trace')}>Trace and report…</Menu.Item>
          <Menu.Item onClick={() => setDialog('source')}>Source file…</Menu.Item>
          {sample && (
            <Menu.Item onClick={() => setDialog('comparison')}>Before and after in the LIMS…</Menu.Item>
          )}
          <Menu.Item onClick={() => setDialog('assign')}>
            Assign to {sample ? 'another' : 'a'} sample…
          </Menu.Item>
          {state !== 'rejected' && (
            <Menu.Item onClick={() => setDialog('startOver')}>Start over and recalculate…</Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      {Dialog && <Dialog onClose={() => setDialog(null)} />}
    </Group>
  );
}
