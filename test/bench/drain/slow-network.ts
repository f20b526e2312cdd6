import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'undici';

/** A proxy that delays each request and each answer by half of the round trip. */
export async function startSlowNetwork(serverUrl, roundTripMs) {
  const server = new Pool(serverUrl);

  async function relay(request, response) {
    const { method, url: path } = request;
    if (path.includes('/sample/')) {
      if (network.refusesSamples) return response.writeHead(503).end();
      network.firstSampleCallAt ??= performance.now();
      if (method === 'POST') network.submissions += 1;
    }
    const headers = Object.entries(request.headers).filter(([name]) => /^(x-lims|content-type)/.test(name));
    const body = await buffer(request);
    await sleep(roundTripMs / 2);
    const answer = await server.request({ method, path, headers: Object.fromEntries(headers), body });
    const bytes = await buffer(answer.body);
    await sleep(roundTripMs / 2);
    response.writeHead(answer.statusCode, { 'content-type': 'application/json' }).end(bytes);
  }

  const listener = createServer((request, response) =>
    relay(request, response).catch(() => response.destroy()),
  );
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const network = {
    url: `http://127.0.0.1:${listener.address().port}`,
    /** Lists still come through, so that exports are matched and queue up. */
    refusesSamples: false,
    firstSampleCallAt: null,
    submissions: 0,
    async close() {
      listener.close().closeAllConnections();
      await server.destroy();
    },
  };
  return network;
}
