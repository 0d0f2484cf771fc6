import type { Temporal } from '../../workers/temporal.js';
import { commandLine } from '../print.js';

/** Temporal's TaskQueueType. Even a worker that has no room for another activity asks for these tasks. */
const WORKFLOW_TASKS = 1;
/** A worker asks again at least once a minute, and the server remembers a dead one for five. */
const SILENCE_MS = 90_000;

/** A line for each standing queue, of those that a run is waiting on, that no worker serves. */
export async function unservedQueues({ client }: Temporal, waitingOn: string[]): Promise<string[]> {
  const lines: string[] = [];
  for (const name of ['cpu', 'gpu'].filter((queue) => waitingOn.includes(queue))) {
    const request = { namespace: client.options.namespace, taskQueue: { name }, taskQueueType: WORKFLOW_TASKS };
    const { pollers } = await client.workflowService.describeTaskQueue(request);
    if (pollers.some(({ lastAccessTime }) => Date.now() - 1000 * Number(lastAccessTime?.seconds) < SILENCE_MS))
      continue;
    lines.push(
      `No worker serves the ${name} queue. The run waits for \`${commandLine(['worker', '--queue', name])}\`.`,
    );
  }
  return lines;
}
