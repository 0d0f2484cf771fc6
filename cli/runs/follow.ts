import { lacksWorkers } from '../../api/runs/queues.js';
import { interrupted } from '../../workers/signals.js';
import type { Temporal } from '../../workers/temporal.js';

/** The end of a line that names a workflow: its page in the embedded server's UI. */
export function shownAt({ embedded }: Temporal, id: string): string {
  return embedded ? `, shown at ${embedded.ui}/namespaces/default/workflows/${encodeURIComponent(id)}` : '';
}

/** Shows a workflow until it ends, and provides its workers if the embedded server has none for it. */
export async function follow<Result>(temporal: Temporal, id: string, goesOn = 'it goes on'): Promise<Result> {
  const stop = interrupted();
  const [{ watch }, { resultAfter }] = await Promise.all([import('./watch.js'), import('../../api/runs/ending.js')]);
  const { taskQueue: queue } = await temporal.client.workflow.getHandle(id).describe();
  const own = lacksWorkers(temporal, queue);
  async function watchToEnd(): Promise<Result> {
    // The request fails with the workflow, but also with a server that restarts; `watch` tells them apart.
    const result = await resultAfter<Result>(temporal, id, (ended) =>
      watch(temporal, id, Promise.race([stop, ended.catch(() => new Promise(() => {}))])),
    );
    if (result) return result;
    throw new Error(own ? 'interrupted; the same command carries on from here' : `no longer watching; ${goesOn}`);
  }
  return own ? (await import('../../workers/serve.js')).serve(temporal, queue, watchToEnd) : watchToEnd();
}
