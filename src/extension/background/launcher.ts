/** `worker.js`. The core's thread runs from the CLI's program, so that the extension holds the core once less. */
import { workerData } from 'node:worker_threads';
import { loadProgram } from '../../core/base/code-cache';

void loadProgram<typeof import('./worker')>('cli', 'worker', 'editor').serve(workerData.locale);
