import { Pool } from 'undici';
import { signedRequest } from '../../../main/lims/request.ts';
import { timed } from '../figures.ts';
import { submissionOf } from './panel.ts';

/** Reads, submits and reads each sample, with nothing parsed, merged or stored. Returns the time taken. */
export async function timeBareRequests({ url, key, sampleIds, atOnce }) {
  const pool = new Pool(url);
  const left = sampleIds.map((id) => ({ id, test_results: JSON.stringify(submissionOf(id)) }));

  async function call(method, path, params) {
    const signedAt = Math.floor(Date.now() / 1000);
    const { statusCode, body } = await pool.request(
      signedRequest({ method, path, params, signedAt }, key, '~'),
    );
    await body.arrayBuffer();
    if (statusCode !== 200) throw new Error(`The floor got HTTP ${statusCode} for ${path}.`);
  }

  async function work() {
    while (left.length > 0) {
      const { id, test_results } = left.shift();
      await call('GET', `/v0/labs/sample/${id}`);
      await call('POST', `/v0/labs/sample/${id}/test_results`, { test_results });
      await call('GET', `/v0/labs/sample/${id}`);
    }
  }

  return timed(() => Promise.all(Array.from({ length: atOnce }, work))).finally(() => pool.destroy());
}
