import { ActionIcon, Button, Pagination, Stack, Text } from '@mantine/core';
import { IconArrowLeft, IconCheck } from '@tabler/icons-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { Link } from 'wouter';
import { RUN_PAGE_SIZE, type RunDetail, type RunValues } from '../../../../shared/contract/runs.ts';
import { Page } from '../../../components/page.tsx';
import { dotted } from '../../../format.ts';
import { RUNS_PATH } from '../views.ts';
import { ApproveManyDialog } from './approve-many.tsx';
import { BatchReport } from './batch-report.tsx';
import { Causes } from './causes.tsx';
import { Keys } from './grid-footer.tsx';
import { GridPane } from './grid-pane.tsx';
import { OpenRunContext, type Row, useRows } from './open-run.ts';
import { RejectManyDialog } from './reason-for-many.tsx';
import { ResultOverRun } from './result-over-run.tsx';
import classes from './run.module.css';
import { NotSamples, RunChecks } from './run-checks.tsx';
import { RunCounts } from './run-counts.tsx';
import { useBatch } from './use-batch.ts';
import { canTick, useTicks } from './use-ticks.ts';
import { awaitsApproval, describeStart } from './words.ts';

export interface Paging {
  page: number;
  setPage(page: number): void;
}

interface RunViewProps {
  run: RunDetail;
  values: RunValues;
  paging: Paging;
}

export function RunView({ run, values, paging }: RunViewProps) {
  const rows = useRows(run, values);
  const ticks = useTicks(rows);
  // The second of two approvers starts from the first one's ticks.
  const batch = useBatch(run.twoPerson ? undefined : ticks.clear);
  const grid = useRef<HTMLTableElement>(null);
  const side = useRef<HTMLDivElement>(null);
  const [openId, setOpenId] = useState<number | null>(null);
  /** Made at the click, so that it keeps the results as they were then. */
  const [dialog, setDialog] = useState<ReactNode>(null);
  const close = () => setDialog(null);

  const forApproval = ticks.isChoosing ? ticks.rows : rows.filter(canTick).filter(awaitsApproval);
  const readyCount = forApproval.filter(awaitsApproval).length;
  const isFree = !batch.running && openId === null;

  // What had the focus has often gone with its hold, or with the result that was open.
  useEffect(() => {
    if (isFree && !document.querySelector('[role="dialog"]')) grid.current?.focus({ preventScroll: true });
  }, [isFree]);

  function approve() {
    if (isFree && readyCount > 0) setDialog(<ApproveManyDialog rows={forApproval} onClose={close} />);
  }

  function reject(chosen: Row[]) {
    if (isFree && chosen.length > 0) setDialog(<RejectManyDialog rows={chosen} onClose={close} />);
  }

  function enterSide() {
    (side.current?.querySelector<HTMLElement>('input, .mantine-Button-root') ?? side.current)?.focus();
  }

  function leaveSide({ key, target, currentTarget }: KeyboardEvent) {
    // Keys also come here from the dialogs and lists that were opened beside the grid.
    const isOwn =
      target instanceof HTMLElement && currentTarget.contains(target) && target.ariaExpanded !== 'true';
    if (key === 'Escape' && isOwn) grid.current?.focus({ preventScroll: true });
  }

  return (
    <OpenRunContext value={{ run, rows, values, batch, openResult: setOpenId }}>
      <Page
        title="Review"
        tools={<RunHeading run={run} paging={paging} />}
        actions={
          openId === null && (
            <>
              {ticks.isChoosing && (
                <Button variant="subtle" onClick={ticks.clear}>
                  Untick
                </Button>
              )}
              {ticks.rows.length > 0 && (
                <Button
                  variant="default"
                  disabled={!isFree}
                  aria-haspopup="dialog"
                  onClick={() => reject(ticks.rows)}
                >
                  Reject {ticks.rows.length}…
                </Button>
              )}
              <Button
                leftSection={<IconCheck />}
                disabled={!isFree || readyCount === 0}
                aria-haspopup="dialog"
                onClick={approve}
              >
                {readyCount === 0
                  ? 'Approve…'
                  : `Approve ${ticks.isChoosing || readyCount === 1 ? '' : 'all '}${readyCount}…`}
              </Button>
            </>
          )
        }
      >
        <div className={classes.column} inert={openId !== null}>
          <BatchReport />
          <div className={classes.panes}>
            <div className={classes.column}>
              <GridPane grid={grid} ticks={ticks} onApprove={approve} onReject={reject} onHolds={enterSide} />
            </div>
            <Stack
              ref={side}
              component="section"
              aria-label="Holds and QC"
              className={classes.side}
              onKeyDown={leaveSide}
              mod={{ holds: run.causes.length > 0 }}
              tabIndex={0}
            >
              <Causes />
              <RunChecks />
              <NotSamples />
            </Stack>
          </div>
          <Keys />
        </div>
        {openId !== null && <ResultOverRun id={openId} onOpen={setOpenId} />}
      </Page>
      {dialog}
    </OpenRunContext>
  );
}

function RunHeading({ run, paging: { page, setPage } }: Pick<RunViewProps, 'run' | 'paging'>) {
  const { ignored: _ignored, ...ofSamples } = run.counts;
  const total = Object.values(ofSamples).reduce((sum, count) => sum + count);
  const pageCount = Math.max(page, Math.ceil(total / RUN_PAGE_SIZE));
  return (
    <>
      <ActionIcon component={Link} href={RUNS_PATH} variant="default" size={28} aria-label="Back to the runs">
        <IconArrowLeft />
      </ActionIcon>
      <div className={classes.title}>
        <Text component="h2" fw={600} truncate title={run.label}>
          {run.label}
        </Text>
        <Text size="xs" c="dimmed" truncate>
          {dotted(run.instrument.name, describeStart(run))}
        </Text>
      </div>
      <RunCounts run={run} />
      {pageCount > 1 && (
        <Pagination
          size="sm"
          withControls={false}
          siblings={0}
          total={pageCount}
          value={page}
          onChange={setPage}
          getItemProps={(number) => ({ 'aria-label': `Part ${number} of the run` })}
        />
      )}
    </>
  );
}
