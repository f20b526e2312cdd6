import { parentPort } from 'node:worker_threads';
import { type ParseRequest, runJob } from './parse-jobs.ts';

parentPort?.on('message', (request: ParseRequest) => parentPort?.postMessage(runJob(request)));
parentPort?.postMessage('ready');
