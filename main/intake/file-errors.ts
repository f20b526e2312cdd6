import { codeOf, messageOf } from '../basics/errors.ts';

/** Whether another program or a permission stands in the way of this one file, with its drive in order. */
export function isHeldOrDenied(error: unknown): boolean {
  return ['EBUSY', 'EACCES', 'EPERM'].includes(codeOf(error) ?? '');
}

/** Why a file call failed and what to do about it, to follow a colon. */
export function explainFileError(error: unknown): string {
  const code = codeOf(error);
  switch (code) {
    case 'ENOENT':
      return 'it was not found. Check its name, and that its drive or share is connected.';
    case 'ENOTDIR':
      return 'it is a file, not a folder. Choose the folder that holds the exports.';
    case 'EACCES':
    case 'EPERM':
      return 'access was denied. Give the account that runs Assay Bridge permission to read it.';
    case 'EBUSY':
      return 'another program has it open. Close it there.';
    case 'ELOOP':
      return 'it is a link that leads back to itself. Remove the link.';
    default:
      return `the system reported "${code ?? messageOf(error)}". Check that its drive or share is connected.`;
  }
}
