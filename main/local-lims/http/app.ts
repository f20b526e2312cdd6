import { type Context, Hono } from 'hono';
import type { ReadBackRule } from '../../../shared/lims/test-results.ts';
import type { Log } from '../../data-folder/log.ts';
import type { Database } from '../../data-folder/sqlite.ts';
import { ApiError, notFound } from '../api-error.ts';
import { timestampOf } from '../database/rows.ts';
import type { Mailer } from '../mail/mailer.ts';
import type { Mail } from '../mail/messages.ts';
import type { View } from '../records/view.ts';
import { PUBLIC_ROUTES } from '../routes/public.ts';
import { authenticate } from './authenticate.ts';
import type { ApiCall, Route } from './route.ts';

interface AppOptions {
  database: Database;
  readBack: ReadBackRule;
  headerPrefix: string;
  log: Log;
  /** The base of `public_url` and of file URLs; otherwise the address at which the caller reached the server. */
  publicUrl?: string;
  mailer: Pick<Mailer, 'send'>;
  /** The server's clock. */
  now(): Date;
}

/** Puts every route of the API behind authentication and in a transaction, so that none can leave either out. */
export function createApp(routes: readonly Route[], options: AppOptions): Hono {
  const app = new Hono();
  for (const route of routes) app.on(route.method, route.path, (context) => serve(route, context, options));
  for (const { path, handle } of PUBLIC_ROUTES) {
    app.get(path, (context) => {
      const query = new URL(context.req.url).searchParams;
      return handle({ ...viewOf(context, options), id: context.req.param('id') ?? '', query });
    });
  }

  const served = [...routes, ...PUBLIC_ROUTES.map(({ path }) => ({ method: 'GET', path }))];
  for (const path of new Set(served.map((route) => route.path))) {
    const allowed = served.flatMap((route) => (route.path === path ? route.method : [])).join(', ');
    const error = new ApiError(405, 'method_not_allowed', `This endpoint takes only ${allowed}.`);
    app.all(path, (context) => refuse(context, error, { allow: allowed }));
  }
  app.notFound((context) => refuse(context, notFound('endpoint')));
  app.onError((error, context) => {
    if (error instanceof ApiError) return refuse(context, error);
    options.log.error(
      { err: error, method: context.req.method, path: context.req.path },
      'LIMS request failed',
    );
    return refuse(context, new ApiError(500, 'internal_error', 'The LIMS failed; its log has the cause.'));
  });
  return app;
}

async function serve(route: Route, context: Context, options: AppOptions): Promise<Response> {
  const { database, headerPrefix, now } = options;
  const { key, params, files } = await authenticate(database, context.req.raw, headerPrefix, now);
  if (route.caller && route.caller !== key.kind) {
    throw new ApiError(403, 'permission_denied', `This endpoint needs a ${route.caller} key.`);
  }
  const view = viewOf(context, options);
  const mails: (() => Mail)[] = [];
  const call: ApiCall = {
    ...view,
    caller: { kind: key.kind, id: key.organizationId },
    id: context.req.param('id') ?? '',
    params: Object.fromEntries(params),
    stamp: { userId: key.id, userName: key.label, time: timestampOf(view.now) },
    files,
    mailAfterCommit: (compose) => mails.push(compose),
  };
  const transaction = database.transaction(() => route.handle(call));
  // A writer takes the lock first, since another process may serve the same file.
  const fields = route.method === 'GET' ? transaction.deferred() : transaction.immediate();
  for (const compose of mails) sendMail(compose, options);
  // A cached read of a sample, once merged and sent back, would erase newer results.
  return context.json({ success: true, ...fields }, 200, { 'cache-control': 'no-store', ...route.headers });
}

function viewOf(context: Context, { database, readBack, publicUrl, now }: AppOptions): View {
  const origin = publicUrl?.replace(/\/+$/, '') ?? new URL(context.req.url).origin;
  return { database, readBack, origin, now: now() };
}

/** The change is saved by now, so a fault here must not make the caller repeat it. */
function sendMail(compose: () => Mail, { mailer, log }: AppOptions): void {
  try {
    mailer.send(compose());
  } catch (error) {
    log.error({ err: error }, 'An email could not be written');
  }
}

function refuse(context: Context, error: ApiError, headers: Record<string, string> = {}): Response {
  return context.json(error.body, error.status, { 'cache-control': 'no-store', ...headers });
}
