import { existsSync, readFileSync } from 'node:fs';
import { run, runNode } from './processes.js';
import { fromRoot } from './root.js';

const ELECTRON = 'node_modules/electron';
const DEFAULT_WAIT_SECONDS = 90;
/** A failure this early means that Electron cannot run here, as when a system library is missing. */
const LAUNCH_MS = 10_000;

export function hasDisplay(platform, env) {
  if (platform === 'win32' || platform === 'darwin') return !env.SSH_CONNECTION;
  return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** Runs the desktop app and returns its exit `status`, or else the `obstacle` that kept it from opening. */
export async function runDesktop(args) {
  const binary = await electronBinary();
  if (!binary) return { obstacle: 'Electron could not be downloaded ("npx install-electron" shows why)' };

  // Some editors' terminals set this, and it turns Electron into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const startedAt = performance.now();
  const status = await run(binary, [fromRoot(), ...args], { env }).catch(() => 1);
  const failedToLaunch = status !== 0 && performance.now() - startedAt < LAUNCH_MS;
  return failedToLaunch ? { obstacle: 'The desktop app could not start' } : { status };
}

/** Downloads it if need be. Null if that fails. */
export async function electronBinary() {
  return installedBinary() ?? (await fetchBinary());
}

/** Found without importing the package, which would start a download that nothing can interrupt. */
function installedBinary() {
  const pointer = fromRoot(ELECTRON, 'path.txt');
  if (!existsSync(pointer)) return null;
  const binary = fromRoot(ELECTRON, 'dist', readFileSync(pointer, 'utf8'));
  return existsSync(binary) ? binary : null;
}

async function fetchBinary() {
  const setting = process.env.ASSAY_BRIDGE_ELECTRON_WAIT ?? '';
  const seconds = /^\d{1,5}$/.test(setting) ? Number(setting) : DEFAULT_WAIT_SECONDS;
  if (seconds === 0) return null;
  console.log(`Downloading Electron, for ${seconds} s at most.`);
  await runNode([fromRoot(ELECTRON, 'install.js')], {
    stdio: 'ignore',
    timeout: seconds * 1000,
    killSignal: 'SIGKILL',
  });
  return installedBinary();
}
