import type { Absent } from './keeper.ts';

export const ABSENCE_TITLES: Record<Absent['kind'], string> = {
  failed: 'Assay Bridge could not start',
  'service-stopped': 'The Assay Bridge service has stopped',
  'not-answering': 'Assay Bridge is not answering',
};

/** As in `counted(2, 'result is', 'results are')`. */
export function counted(count: number, one: string, several: string): string {
  return `${count} ${count === 1 ? one : several}`;
}

export function refusedFiles(count: number): string {
  return `${counted(count, 'file', 'files')} could not be read`;
}
