import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { NONCE_PLACEHOLDER } from './shared/contract/paths.ts';

export default defineConfig({
  root: 'renderer',
  plugins: [react()],
  html: { cspNonce: NONCE_PLACEHOLDER },
  logLevel: 'warn',
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    // The page's policy allows files from its own origin, and not data: URLs.
    assetsInlineLimit: 0,
    // The page loads over loopback, where splitting it would gain nothing.
    chunkSizeWarningLimit: 1500,
  },
});
