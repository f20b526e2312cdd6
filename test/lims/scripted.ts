import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { LimsClient } from '../../main/lims/client.ts';

export const KEY = { apiKey: 'the-api-key', apiSecret: 'the-api-secret' };
export const SAMPLE = {
  id: 'S1',
  order_id: 'O1',
  order_status_id: 3,
  has_lab_data: false,
  has_lab_data_draft: false,
};
export const NO_RESULTS = { categories: {} };
export const PDF = {
  filename: 'report.pdf',
  content: Buffer.from('%PDF-1.4\r\n\xff\x00\n%%EOF\n', 'latin1'),
};

export const reply = (status, body, headers) => (response) =>
  response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
export const success = (fields) => reply(200, { success: true, ...fields });
export const failure = (status, code, more) => reply(status, { success: false, error_code: code, ...more });

/** Listens on loopback until the test ends, and returns the port. */
export async function serve(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

/** A port of loopback on which nothing listens. */
export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export function openClient(options, Client = LimsClient) {
  const client = new Client({ ...KEY, ...options });
  onTestFinished(() => client.close());
  return client;
}

/** A client of a server that gives these answers in turn, and then repeats the last. */
export async function startScripted(answers, { basePath = '', Client = LimsClient, ...options } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = new Response(await buffer(request), {
      headers: { 'content-type': headers['content-type'] },
    });
    const form = method === 'GET' ? {} : Object.fromEntries(await body.formData());
    const query = Object.fromEntries(new URLSearchParams(url.split('?')[1]));
    const count = requests.push({ method, url, headers, form, query, at: performance.now() });
    answers[Math.min(count, answers.length) - 1](response);
  });
  const origin = `http://127.0.0.1:${await serve(server)}`;
  return { client: openClient({ url: origin + basePath, ...options }, Client), requests, server, origin };
}
