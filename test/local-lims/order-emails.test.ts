import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../main/basics/listen.ts';
import { connect } from '../../main/data-folder/sqlite.ts';
import { createApp } from '../../main/local-lims/http/app.ts';
import { ROUTES } from '../../main/local-lims/routes/index.ts';
import { signedApi } from '../support/signed-request.ts';
import { refusal, startLab } from './lab.ts';

/** A second server on the lab's database, which hands its mail to `send`. */
async function serveWithMailer(lab, send) {
  const database = connect(`${lab.dataDir}/lims.sqlite`);
  const log = { error: (entry) => lab.errors.push(entry) };
  const options = { database, readBack: 'report', headerPrefix: 'X-Lims', log, now: () => new Date() };
  const app = createApp(ROUTES, { ...options, mailer: { send: (mail) => send(mail, database) } });
  const listener = await listen(app.fetch, { host: '127.0.0.1', port: 0 });
  onTestFinished(() => listener.close().then(() => void database.close()));
  const api = signedApi(`http://127.0.0.1:${listener.port}`, lab.labKey);
  return {
    place: (fields) => api.post('/v0/labs/order', { order: lab.orderInput(fields) }),
    act: (id, action, fields) => api.post(`/v0/labs/order/${id}/status/${action}`, fields),
  };
}

test('placing and completing each send one email, after the commit, unless told not to', async () => {
  const lab = await startLab();
  lab.admin.setClient(lab.client.id, { email: 'client@example.com' });
  const sent = [];
  const server = await serveWithMailer(lab, (mail, { inTransaction }) =>
    sent.push({ ...mail, inTransaction }),
  );

  await server.place({ status_id: 0 });
  await server.place({ send_client_email: false });
  const { id, samples } = (await server.place({ status_id: 3 })).body.order;
  await server.act(id, 'complete', { send_client_email: 'False' });
  await server.act(id, 'revise');
  await server.act(id, 'complete', { message: 'All passed' });
  await server.act(id, 'complete');
  await server.act(id, 'cancel');

  const each = { to: { email: 'client@example.com' }, inTransaction: false };
  expect(sent).toMatchObject([
    { ...each, subject: expect.stringContaining(`${id} placed`) },
    { ...each, subject: expect.stringContaining(`${id} completed`) },
  ]);
  expect(sent[1].text).toContain(samples[0].public_url);
  expect(sent[1].text).toContain('All passed');
});

test('a request that fails sends no email, and an email that fails does not fail the request', async () => {
  const lab = await startLab();
  const server = await serveWithMailer(lab, () => {
    throw new Error('no mail');
  });
  expect((await server.place()).status).toBe(200);
  lab.runSql("CREATE TRIGGER full_disk BEFORE INSERT ON samples BEGIN SELECT RAISE(ABORT, 'disk full'); END");
  expect(await server.place()).toMatchObject(refusal(500, 'internal_error'));
  expect(lab.errors.map(({ err }) => err.message)).toEqual(['no mail', 'disk full']);
});
