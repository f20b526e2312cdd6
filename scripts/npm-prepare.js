// npm runs this after it installs in a checkout, before it packs one, and when it installs from a git URL.
import { INSTALLING } from './lib/install.js';
import { runNode, runScript } from './lib/processes.js';
import { fromRoot } from './lib/root.js';

const STANDARD_ERROR = 2;

/** A checkout's own commands build when they need to, and `npm ci --omit=dev` has nothing to build with. */
function isPacking() {
  const { npm_command: command, INIT_CWD: startedIn } = process.env;
  const installsHere = ['ci', 'install'].includes(command) && startedIn === fromRoot();
  return !process.env[INSTALLING] && !installsHere;
}

await runScript(async () => {
  if (!isPacking()) return;
  // What `npm pack` prints is read by scripts.
  const stdio = ['ignore', STANDARD_ERROR, STANDARD_ERROR];
  process.exitCode = await runNode([fromRoot('scripts/build.js'), '--if-stale'], { stdio });
});
