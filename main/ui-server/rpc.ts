import { ORPCError, ValidationError } from '@orpc/server';
import { RPCHandler } from '@orpc/server/fetch';
import { SIGN_IN_HEADER } from '../../shared/analysts.ts';
import { RPC_PATHS } from '../../shared/contract/paths.ts';
import { ChallengeError } from '../analysts/challenge.ts';
import { messageOf, UserError } from '../basics/errors.ts';
import type { Log } from '../data-folder/log.ts';
import { writeDemoExport } from '../demo/demo-lab.ts';
import type { Host } from '../host.ts';
import type { Lab } from '../lab.ts';
import { LimsError } from '../lims/errors.ts';
import { checkAnalyst } from './check-analyst.ts';
import { analystHandlers } from './handlers/analysts.ts';
import { auditHandlers } from './handlers/audit.ts';
import { completionHandlers } from './handlers/completion.ts';
import { exportHandlers } from './handlers/exports.ts';
import { firstRunHandlers } from './handlers/first-run.ts';
import { layoutHandlers } from './handlers/layouts.ts';
import { limitHandlers } from './handlers/limits.ts';
import { limsSetUpHandlers } from './handlers/lims-set-up.ts';
import { methodHandlers } from './handlers/method.ts';
import { orderHandlers } from './handlers/orders.ts';
import { outboxHandlers } from './handlers/outbox.ts';
import { overviewHandlers } from './handlers/overview.ts';
import { prepHandlers } from './handlers/prep.ts';
import { procedures } from './handlers/procedures.ts';
import { publishingHandlers } from './handlers/publishing.ts';
import { recoveryHandlers } from './handlers/recoveries.ts';
import { resultHandlers } from './handlers/results.ts';
import { runHandlers } from './handlers/runs.ts';
import { settingsHandlers } from './handlers/settings.ts';
import { todayHandlers } from './handlers/today.ts';
import { traceHandlers } from './handlers/trace.ts';
import { typedHandlers } from './handlers/typed.ts';
import { upkeepHandlers } from './handlers/upkeep.ts';
import { worklistHandlers } from './handlers/worklist.ts';

type RpcPath = (typeof RPC_PATHS)[keyof typeof RPC_PATHS];

const router = procedures.router({
  overview: overviewHandlers,
  analysts: analystHandlers,
  orders: orderHandlers,
  publishing: publishingHandlers,
  completion: completionHandlers,
  worklist: worklistHandlers,
  results: resultHandlers,
  runs: runHandlers,
  trace: traceHandlers,
  exports: exportHandlers,
  today: todayHandlers,
  outbox: outboxHandlers,
  recoveries: recoveryHandlers,
  prep: prepHandlers,
  typed: typedHandlers,
  audit: auditHandlers,
  layouts: layoutHandlers,
  settings: settingsHandlers,
  firstRun: firstRunHandlers,
  limsSetUp: limsSetUpHandlers,
  upkeep: upkeepHandlers,
  limits: limitHandlers,
  method: methodHandlers,
  demo: {
    writeExport: procedures.demo.writeExport.handler(async ({ context, input }) => ({
      paths: await writeDemoExport(context.lab, input.instrumentId),
    })),
  },
});

/** Answers the UI's calls for the lab at each path. */
export function createRpcHandler(host: Host, log: Log, labAt: (path: RpcPath) => Promise<Lab>) {
  const handler = new RPCHandler(router, {
    clientInterceptors: [
      ({ next }) => next().catch((error) => Promise.reject(explain(error, log))),
      async ({ next, ...call }) => next({ ...call, ...checkAnalyst(call) }),
    ],
  });

  return async (request: Request): Promise<Response> => {
    const prefix = new URL(request.url).pathname.startsWith(RPC_PATHS.demo) ? RPC_PATHS.demo : RPC_PATHS.lab;
    let lab: Lab;
    try {
      lab = await labAt(prefix);
    } catch (error) {
      const refusal = explain(error, log);
      return Response.json({ json: refusal.toJSON() }, { status: refusal.status });
    }
    const signIn = request.headers.get(SIGN_IN_HEADER) ?? '';
    const { response } = await handler.handle(request, {
      prefix,
      context: { host, lab, signIn, proof: 'name' },
    });
    return response ?? new Response('There is no such call.', { status: 404 });
  };
}

/** Every failure reaches the page as a sentence. */
function explain(error: unknown, log: Log): ORPCError<string, unknown> {
  if (error instanceof ChallengeError)
    return new ORPCError('PIN_NEEDED', { status: 428, message: error.message, data: error.challenge });
  if (error instanceof UserError) return new ORPCError('BAD_REQUEST', { message: error.message });
  if (error instanceof LimsError) return new ORPCError('BAD_GATEWAY', { message: error.message });
  if (error instanceof ORPCError && error.code === 'BAD_REQUEST' && error.cause instanceof ValidationError) {
    const faults = error.cause.issues.map(
      ({ path, message }) => `${String(path?.at(-1) ?? 'Input')}: ${message}.`,
    );
    return new ORPCError('BAD_REQUEST', { message: faults.join(' ') });
  }
  log.error({ err: error }, 'A call from the UI failed');
  const message = `Something went wrong in the app (${messageOf(error)}). The log in the data folder has the details.`;
  return new ORPCError('INTERNAL_SERVER_ERROR', { message });
}
