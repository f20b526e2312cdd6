import { parentPort, workerData } from 'node:worker_threads';
import { explainBackupFailure } from '../data-folder/backup-room.ts';
import { makeBackup } from '../data-folder/make-backup.ts';
import type { BackupJob, BackupOutcome } from './backups.ts';

const { path, kind, stopFlag }: BackupJob = workerData;

function giveUpIfStopped(): void {
  if (Atomics.load(stopFlag, 0)) throw new Error('it was stopped');
}

function send(outcome: BackupOutcome): void {
  parentPort?.postMessage(outcome);
}

makeBackup(path, kind, giveUpIfStopped).then(
  (backup) => send({ backup }),
  (error) => send({ problem: explainBackupFailure(path, error) }),
);
