import { setMaxListeners } from 'node:events';
import type { Temporal } from '../../workers/temporal.js';
import { causeOf } from './failure.js';

/**
 * A workflow's result, once `wait` has returned; `ended` resolves if the workflow completes, and rejects if it fails.
 * Nothing, if it is still open then.
 */
export async function resultAfter<Result>(
  { client }: Temporal,
  id: string,
  wait: (ended: Promise<unknown>) => Promise<unknown>,
): Promise<Result | undefined> {
  const handle = client.workflow.getHandle(id);
  // The server holds this request open, which would keep the process alive. Each renewal adds a listener.
  const waiting = new AbortController();
  setMaxListeners(Infinity, waiting.signal);
  await wait(client.withAbortSignal(waiting.signal, () => handle.result())).finally(() => waiting.abort());
  if ((await handle.describe()).status.name === 'RUNNING') return undefined;
  return handle.result().catch((error) => Promise.reject(causeOf(error)));
}
