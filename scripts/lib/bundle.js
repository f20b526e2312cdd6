import { execFileSync } from 'node:child_process';
import { chmod, cp, rm } from 'node:fs/promises';
import { build as buildForNode } from 'esbuild';
import { build as buildRenderer } from 'vite';

const forNode = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  outdir: 'dist',
  sourcemap: true,
  logLevel: 'warning',
};

// Built apart, so that the installers can leave the command line's chunks out.
const host = (name) => ({
  ...forNode,
  entryPoints: { [name]: `main/${name}/main.ts` },
  format: 'esm',
  splitting: true,
  // No subfolder: code in any chunk takes `import.meta.dirname` for the assets folder.
  chunkNames: `${name}-[name]-[hash]`,
  packages: 'external',
});

// One CommonJS file with its packages inside, which is what Electron is known to run from an asar.
const worker = {
  ...forNode,
  entryPoints: [
    'main/intake/parsing/parse-worker.ts',
    'main/intake/watching/folder-worker.ts',
    'main/upkeep/backup-worker.ts',
  ],
  entryNames: '[name]',
  define: { 'import.meta.url': '__filename' },
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
};

// What scripts import. It shares no chunk with the hosts, so it can never load SQLite or Electron.
const client = {
  ...forNode,
  entryPoints: { client: 'main/lims/index.ts' },
  format: 'esm',
  packages: 'external',
};

function buildDeclarations() {
  const tsc = ['node_modules/typescript/bin/tsc', '-p', 'main/lims/tsconfig.declarations.json'];
  execFileSync(process.execPath, tsc, { stdio: 'inherit' });
}

await rm('dist', { recursive: true, force: true });
await Promise.all([host('cli'), host('desktop'), worker, client].map((options) => buildForNode(options)));
buildDeclarations();
await buildRenderer();
await cp('main/desktop/icons', 'dist/icons', { recursive: true });
await chmod('dist/cli.js', 0o755);
