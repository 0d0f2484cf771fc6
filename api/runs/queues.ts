// Which task queue a workflow goes to, and who provides its workers.
import type { Temporal } from '../../workers/temporal.js';

/** Whether the queue is on the embedded server, and no command serves it. */
export function lacksWorkers({ embedded }: Temporal, queue: string): boolean {
  return embedded !== undefined && !embedded.servedQueues.includes(queue);
}

/** Whether workers are, or are meant to be, waiting on the queues `cpu` and `gpu`. */
export function hasStandingWorkers(temporal: Temporal): boolean {
  return !['cpu', 'gpu'].some((queue) => lacksWorkers(temporal, queue));
}

/**
 * Unless there are standing workers, a workflow gets queues of its own. It then never wakes a run that was left
 * open, nor loses its work when another command's workers end.
 */
export function queueFor(temporal: Temporal, id: string): string {
  return hasStandingWorkers(temporal) ? 'cpu' : `cpu-${id}`;
}
