import { workerData } from 'node:worker_threads';

/** What `Threads` gave to this thread. */
export function threadData<Data>(): Data {
  // The pool puts data of its own first.
  return workerData[1];
}
