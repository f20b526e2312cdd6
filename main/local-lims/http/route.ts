import type { Stamp } from '../database/logs.ts';
import type { Owner } from '../database/orders.ts';
import type { OrganizationKind } from '../database/organizations.ts';
import type { Mail } from '../mail/messages.ts';
import type { View } from '../records/view.ts';
import type { FilePart } from './form.ts';

/** A request that has passed authentication. */
export interface ApiCall extends View {
  /** The lab or client whose key made the call. */
  caller: Owner;
  /** The `:id` in the route's path. */
  id: string;
  /** The query of a GET, or else the form fields: only what was signed. */
  params: Record<string, string>;
  files: FilePart[];
  stamp: Stamp;
  /** Composes and sends a mail once the changes are saved. */
  mailAfterCommit(compose: () => Mail): void;
}

export interface Route {
  method: 'GET' | 'POST' | 'PATCH';
  path: string;
  /** The kind of key that it needs; any valid key, if absent. */
  caller?: OrganizationKind;
  headers?: Record<string, string>;
  /** Runs in one transaction, and returns the answer's fields besides `success`. */
  handle(call: ApiCall): object;
}

/** A GET without a login, whose address is all that guards it. */
export interface PublicCall extends View {
  id: string;
  query: URLSearchParams;
}

export interface PublicRoute {
  path: string;
  handle(call: PublicCall): Response | Promise<Response>;
}
