import { join } from 'node:path';
import { type NativeImage, nativeImage } from 'electron';
import type { TrayStatus } from '../decisions/tray-status.ts';

/** Electron picks up the `@2x` file beside it for a dense display. */
export function icon(name: 'app' | TrayStatus['icon']): NativeImage {
  return nativeImage.createFromPath(join(import.meta.dirname, 'icons', `${name}.png`));
}
