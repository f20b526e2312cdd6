import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createQuit } from '../../main/desktop/decisions/quit.ts';

async function stepsOfQuitting(stop, limitMs) {
  const steps = [];
  const quit = createQuit(
    {
      stop: () => stop().then(() => steps.push('stopped')),
      exit: () => steps.push('exited'),
      report: (error) => steps.push(error.message),
    },
    limitMs,
  );
  await Promise.all([quit(), quit()]);
  return steps;
}

test('the engine stops once, before the exit', async () => {
  expect(await stepsOfQuitting(() => sleep(20))).toEqual(['stopped', 'exited']);
});

test('a failed stop is reported, and the app exits', async () => {
  expect(await stepsOfQuitting(() => Promise.reject(new Error('disk full')))).toEqual([
    'disk full',
    'exited',
  ]);
});

test('a stop that hangs is given up', async () => {
  expect(await stepsOfQuitting(() => new Promise(() => {}), 20)).toEqual(['exited']);
});
