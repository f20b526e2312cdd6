import { defineConfig } from 'vitest/config';
import { reportSkips } from '../support/skip-reporter.ts';

/** The checks of what is handed out. They need Node 24, a registry or Electron, so `npm test` leaves them out. */
export default defineConfig({
  plugins: [reportSkips()],
  test: {
    include: ['test/release/*.check.ts'],
    maxWorkers: 2,
    testTimeout: 600_000,
    hookTimeout: 600_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 100 } },
  },
});
