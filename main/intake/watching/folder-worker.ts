import { parentPort } from 'node:worker_threads';
import { codeOf, messageOf, UserError } from '../../basics/errors.ts';
import type { FolderAnswer, FolderRequest } from './folder-reader.ts';
import { readUnchanged } from './read-unchanged.ts';
import { scanFolder } from './scan.ts';

const PROGRESS_EVERY_MS = 100;

function send(answer: FolderAnswer): void {
  parentPort?.postMessage(answer);
}

function answerTo(request: FolderRequest): FolderAnswer {
  if (request.kind === 'read') return { kind: 'read', content: readUnchanged(request.folder, request.file) };

  let toldAt = performance.now();
  const listing = scanFolder(request.folder, request.options, () => {
    if (performance.now() - toldAt < PROGRESS_EVERY_MS) return;
    toldAt = performance.now();
    send({ kind: 'progress' });
  });
  return { kind: 'scan', listing };
}

parentPort?.on('message', (request: FolderRequest) => {
  send({ kind: 'progress' });
  try {
    send(answerTo(request));
  } catch (error) {
    send({
      kind: 'failed',
      message: messageOf(error),
      code: codeOf(error),
      forUser: error instanceof UserError,
    });
  }
});
