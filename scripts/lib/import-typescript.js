import { fromRoot } from './root.js';

/** Imports a file of the checkout through Vite, since Node 20 cannot import TypeScript by itself. */
export async function importTypeScript(path) {
  // Not at the top: the packages may have only just been installed.
  const { runnerImport } = await import('vite');
  return (await runnerImport(fromRoot(path))).module;
}
