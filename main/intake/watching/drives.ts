import { statfsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

/** From statfs(2). FUSE and 9P are how sshfs, cloud drives and a virtual machine's shared folders appear. */
const LINUX_NETWORK_TYPES = {
  nfs: 0x6969,
  smb: 0x517b,
  cifs: 0xff534d42,
  smb2: 0xfe534d42,
  fuse: 0x65735546,
  plan9: 0x01021997,
  ceph: 0x00c36400,
  afs: 0x5346414f,
};

/** `\\server\share` in either slash, or its long form `\\?\UNC\server\share`, but not `\\?\C:\`. */
export function isUncPath(folder: string): boolean {
  return /^[\\/]{2}(?:[?.][\\/]UNC[\\/]|(?![?.][\\/])[^\\/])/i.test(folder);
}

/** For a path with its links resolved, which on Windows also turns a mapped drive into its share. */
export function isOnNetwork(realPath: string): boolean {
  if (isUncPath(realPath)) return true;
  // macOS gives its file systems no fixed numbers, but mounts shares here.
  if (process.platform === 'darwin') return realPath.startsWith('/Volumes/');
  if (process.platform !== 'linux') return false;
  try {
    return Object.values(LINUX_NETWORK_TYPES).includes(statfsSync(realPath).type >>> 0);
  } catch {
    return false;
  }
}

/** Whether a drive is mounted on this folder, which stays behind, empty, when the drive goes. */
export function isMountPoint(folder: string): boolean {
  try {
    return statSync(folder).dev !== statSync(dirname(folder)).dev;
  } catch {
    return false;
  }
}
