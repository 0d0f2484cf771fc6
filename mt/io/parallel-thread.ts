// The entry point of a thread of `mapLines`: it says when it is ready, then answers each block in turn.
import { parentPort, workerData } from 'node:worker_threads';
import { loadJob } from './parallel-job.js';

const map = await loadJob(workerData.job, workerData.name);

parentPort?.on('message', ({ bytes, line }: { bytes: Uint8Array; line: number }) => {
  const result = map({ bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), line });
  parentPort?.postMessage(result, [result.buffer]);
});
parentPort?.postMessage('ready');
