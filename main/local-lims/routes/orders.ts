import { z } from 'zod';
import { newOrderInputSchema } from '../../../shared/lims/new-order.ts';
import { ORDER_ACTIONS, type OrderAction } from '../../../shared/lims/order-actions.ts';
import { ORDER_STATUS } from '../../../shared/lims/order-status.ts';
import { checked } from '../api-error.ts';
import { changeStatus } from '../change-status.ts';
import { createOrder } from '../create-order.ts';
import { listOrders } from '../database/orders.ts';
import { refreshDraftCoas } from '../drafts.ts';
import { flagParam, jsonParam, orderFilterOf, orderListParams, paramsOf, timeParam } from '../http/params.ts';
import type { ApiCall, Route } from '../http/route.ts';
import { orderCompletedMail, orderPlacedMail } from '../mail/messages.ts';
import { orderForClient } from '../records/for-client.ts';
import { orderFacts } from '../records/order-facts.ts';
import { fullOrder, orderRecord } from '../records/orders.ts';
import { orderToRead } from './lookup.ts';

const createParams = z.object({ order: jsonParam });

const messageParam = z.string().max(10_000).optional();

const statusParams = z.object({
  message: messageParam,
  cancel_reason: messageParam,
  send_client_email: flagParam.default(true),
  date_verified: timeParam.optional(),
  date_completed: timeParam.optional(),
});

function getOrders(call: ApiCall) {
  const params = paramsOf(call, orderListParams);
  const { rows, more } = listOrders(call.database, orderFilterOf(call.caller, params), params);
  return { orders: rows.map(orderRecord), more_results: more };
}

function getOrder(call: ApiCall) {
  const recordOf = call.caller.kind === 'lab' ? fullOrder : orderForClient;
  return { order: recordOf(call, orderToRead(call)) };
}

function postOrder(call: ApiCall) {
  const input = checked(newOrderInputSchema, paramsOf(call, createParams).order, 'order');
  const order = createOrder(call.database, call.caller.id, input, call.stamp);
  if (input.send_client_email !== false && order.status_id !== ORDER_STATUS.canceled) {
    call.mailAfterCommit(() => orderPlacedMail(orderFacts(call, order, input.comments)));
  }
  return { order: fullOrder(call, order) };
}

function statusRoute(action: OrderAction): Route {
  function handle(call: ApiCall) {
    const params = paramsOf(call, statusParams);
    const message = params.message ?? params.cancel_reason;
    const dated = action === 'verify' ? params.date_verified : params.date_completed;
    const order = orderToRead(call);
    changeStatus(call.database, order, { action, message, dated }, call.stamp);
    refreshDraftCoas(call, order, call.stamp);
    if (action === 'complete' && params.send_client_email) {
      call.mailAfterCommit(() => orderCompletedMail(orderFacts(call, order, message)));
    }
    return {};
  }
  return { method: 'POST', path: `/v0/labs/order/:id/status/${action}`, caller: 'lab', handle };
}

export const ORDER_ROUTES: Route[] = [
  { method: 'GET', path: '/v0/labs/orders', caller: 'lab', handle: getOrders },
  { method: 'GET', path: '/v0/labs/order/:id', caller: 'lab', handle: getOrder },
  { method: 'POST', path: '/v0/labs/order', caller: 'lab', handle: postOrder },
  ...ORDER_ACTIONS.map(statusRoute),
  { method: 'GET', path: '/v0/clients/orders', caller: 'client', handle: getOrders },
  { method: 'GET', path: '/v0/clients/order/:id', caller: 'client', handle: getOrder },
];
