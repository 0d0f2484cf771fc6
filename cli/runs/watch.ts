import { isGrpcServiceError } from '@temporalio/client';
import { createLogUpdate } from 'log-update';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Temporal } from '../../workers/temporal.js';
import { Follower } from './follower.js';

const LOOK_EVERY_MS = 400;
/** Where standard error is a file, progress is a line now and then. */
const LOG_EVERY_MS = 15_000;
/** Temporal's TaskQueueType. */
const ACTIVITY_QUEUE = 2;

/** Shows a run on standard error until it closes, or `stop` resolves. */
export async function watch(temporal: Temporal, id: string, queue: string, stop: Promise<unknown>): Promise<void> {
  const follower = new Follower(temporal, id);
  const live = process.stderr.isTTY ? createLogUpdate(process.stderr, { showCursor: true }) : undefined;
  const checked = new Set<string>();
  let logged = Date.now();
  const wake = new AbortController();
  void stop.then(() => wake.abort());
  for (;;) {
    const stopped = wake.signal.aborted;
    const news = await follower.look().catch((error: Error) => {
      // The run outlives a server that is being restarted.
      if (!isGrpcServiceError(error.cause)) throw error;
      return { open: true, finished: [], active: ['… waiting for the Temporal server'], waitingOn: [] };
    });
    const lines = [...news.finished];
    if (!live && Date.now() - logged > LOG_EVERY_MS) {
      lines.push(...news.active);
      logged = Date.now();
    }
    for (const waiting of temporal.embedded ? [] : [queue, ...news.waitingOn]) {
      if (!checked.has(waiting)) lines.push(...(await missingWorker(temporal, waiting)));
      checked.add(waiting);
    }
    if (lines.length > 0) {
      live?.clear();
      console.error(lines.join('\n'));
    }
    if (stopped || !news.open) return live?.clear();
    live?.(news.active.join('\n'));
    await sleep(LOOK_EVERY_MS, undefined, { signal: wake.signal }).catch(Boolean);
  }
}

async function missingWorker({ client }: Temporal, name: string): Promise<string[]> {
  const request = { namespace: client.options.namespace, taskQueue: { name }, taskQueueType: ACTIVITY_QUEUE };
  const { pollers } = await client.workflowService.describeTaskQueue(request);
  return pollers.length > 0
    ? []
    : [`No worker serves the ${name} queue. The run waits for \`dubhashi worker --queue ${name}\`.`];
}
