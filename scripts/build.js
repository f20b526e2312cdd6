import { prepare } from './lib/prepare.js';
import { runScript } from './lib/processes.js';

await runScript(() => prepare({ alwaysBuild: !process.argv.includes('--if-stale') }));
