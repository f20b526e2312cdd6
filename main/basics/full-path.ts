import { isAbsolute, win32 } from 'node:path';

/** A Windows path counts on any system, so that one bench's settings can be opened on another. */
export function isFullPath(path: string): boolean {
  return isAbsolute(path) || win32.isAbsolute(path);
}
