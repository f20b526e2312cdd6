import { oc } from '@orpc/contract';
import { z } from 'zod';
import { analystsContract } from './analysts.ts';
import { auditContract } from './audit.ts';
import { completionContract } from './completion.ts';
import { exportsContract } from './exports.ts';
import { firstRunContract } from './first-run.ts';
import { layoutsContract } from './layouts.ts';
import { limitsContract } from './limits.ts';
import { limsSetUpContract } from './lims-set-up.ts';
import { methodContract } from './method.ts';
import { ordersContract } from './orders.ts';
import { outboxContract } from './outbox.ts';
import { overviewContract } from './overview.ts';
import { prepContract } from './prep.ts';
import { publishingContract } from './publishing.ts';
import { recoveriesContract } from './recoveries.ts';
import { resultsContract } from './results.ts';
import { runsContract } from './runs.ts';
import { settingsContract } from './settings.ts';
import { todayContract } from './today.ts';
import { traceContract } from './trace.ts';
import { typedContract } from './typed.ts';
import { upkeepContract } from './upkeep.ts';
import { worklistContract } from './worklist.ts';

/** Everything that the UI may ask of the engine. A refusal's message is a sentence to show as it is. */
export const contract = {
  overview: overviewContract,
  analysts: analystsContract,
  orders: ordersContract,
  publishing: publishingContract,
  completion: completionContract,
  worklist: worklistContract,
  results: resultsContract,
  runs: runsContract,
  trace: traceContract,
  exports: exportsContract,
  today: todayContract,
  outbox: outboxContract,
  recoveries: recoveriesContract,
  prep: prepContract,
  typed: typedContract,
  audit: auditContract,
  layouts: layoutsContract,
  settings: settingsContract,
  firstRun: firstRunContract,
  limsSetUp: limsSetUpContract,
  upkeep: upkeepContract,
  limits: limitsContract,
  method: methodContract,
  demo: {
    /** Writes the next run's export into a demo instrument's folder, and returns its name. */
    writeExport: oc
      .input(z.object({ instrumentId: z.int() }))
      .output(z.object({ paths: z.array(z.string()) })),
  },
};
export type Contract = typeof contract;
