import { setMaxListeners } from 'node:events';
import { interrupted } from '../../workers/signals.js';
import type { Temporal } from '../../workers/temporal.js';

/** Whether workers are, or are meant to be, waiting on the queues `cpu` and `gpu`. */
export function hasStandingWorkers({ embedded }: Temporal): boolean {
  return !embedded || ['cpu', 'gpu'].every((queue) => embedded.servedQueues.includes(queue));
}

/**
 * Unless there are standing workers, a workflow gets queues of its own. It then never wakes a run that was left
 * open, nor loses its work when another command's workers end.
 */
export function queueFor(temporal: Temporal, id: string): string {
  return hasStandingWorkers(temporal) ? 'cpu' : `cpu-${id}`;
}

/** Shows a workflow until it ends, and provides its workers if the embedded server has none for it. */
export async function follow<Result>(temporal: Temporal, id: string, goesOn = 'it goes on'): Promise<Result> {
  const stop = interrupted();
  const [{ watch }, { causeOf }] = await Promise.all([import('./watch.js'), import('./outcome.js')]);
  const handle = temporal.client.workflow.getHandle(id);
  const { taskQueue: queue } = await handle.describe();
  const own = temporal.embedded !== undefined && !temporal.embedded.servedQueues.includes(queue);
  async function watchToEnd(): Promise<Result> {
    // The server holds this request open, which would keep an interrupted command alive. Each renewal adds a listener.
    const watching = new AbortController();
    setMaxListeners(Infinity, watching.signal);
    const ended = temporal.client.withAbortSignal(watching.signal, () => handle.result());
    await watch(temporal, id, Promise.race([stop, ended.catch(() => new Promise(() => {}))])).finally(() =>
      watching.abort(),
    );
    if ((await handle.describe()).status.name !== 'RUNNING')
      return handle.result().catch((error) => Promise.reject(causeOf(error)));
    throw new Error(own ? 'interrupted; the same command carries on from here' : `no longer watching; ${goesOn}`);
  }
  return own ? (await import('../../workers/serve.js')).serve(temporal, queue, watchToEnd) : watchToEnd();
}
