import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { run, runNode } from './processes.js';
import { fromRoot } from './root.js';

// On Node 20, npm would warn about each package that only Electron's Node 24 has to run.
const QUIET = ['--no-audit', '--no-fund', '--loglevel=error'];
// Said outright, because under `npm install --global` or `npm pack --dry-run` this npm inherits the opposite.
const NPM_CI = ['ci', '--include=dev', '--include=optional', '--global=false', '--dry-run=false', ...QUIET];

/** Set for the npm that these scripts run, whose `prepare` would otherwise call them again. */
export const INSTALLING = 'ASSAY_BRIDGE_INSTALLING';

export async function installIfStale() {
  if (isInstalled()) return;
  if (lstatSync(fromRoot('node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
    // `npm ci` would empty the folder behind the link, which is not this checkout's.
    throw new Error(
      'node_modules is a link to packages that are out of date. Update them, or remove the link.',
    );
  }
  console.log('Installing packages. Compiling SQLite can take a few minutes.');
  if ((await runNpm(NPM_CI)) !== 0) {
    throw new Error('The packages could not be installed. Put right what npm reports above, and try again.');
  }
}

/** npm writes its own lockfile into node_modules last, so an interrupted install has none. */
function isInstalled() {
  const record = fromRoot('node_modules/.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = packagesOf(record);
  return Object.entries(packagesOf(fromRoot('package-lock.json')))
    .filter(([path, { optional, peer }]) => path.startsWith('node_modules/') && !optional && !peer)
    .every(([path, { version }]) => installed[path]?.version === version && existsSync(fromRoot(path)));
}

function packagesOf(lockfile) {
  return JSON.parse(readFileSync(lockfile, 'utf8')).packages;
}

function runNpm(args) {
  const options = { env: { ...process.env, [INSTALLING]: 'true' } };
  const script = process.env.npm_execpath;
  if (script?.endsWith('npm-cli.js')) return runNode([script, ...args], options);
  // On Windows npm is a batch file, which only a shell can run.
  return run(`npm ${args.join(' ')}`, [], { ...options, shell: true });
}
