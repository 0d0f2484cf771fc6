// A job for parallel.test.ts. It is JavaScript because threads load it as it is.
import { availableParallelism } from 'node:os';
import { threadId, workerData } from 'node:worker_threads';

export function createMapper({ flag, refuseFrom = Infinity, crashInThread = false }) {
  const inThread = Boolean(workerData?.job);
  return (line) => {
    const number = parseInt(line);
    if (inThread) Atomics.store(flag, 0, 1);
    // The calling thread dawdles until another has had a line, however slowly that one starts.
    else if (number % 100 === 0 && availableParallelism() > 1) Atomics.wait(flag, 0, 0, number / 100);
    if (number >= refuseFrom) throw Object.assign(new Error('refused'), { name: 'InputError' });
    if (inThread && crashInThread) throw new Error('crashed');
    return `${line}\t${threadId}`;
  };
}
