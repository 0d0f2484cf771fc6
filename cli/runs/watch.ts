import { isGrpcServiceError } from '@temporalio/client';
import { createLogUpdate } from 'log-update';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Temporal } from '../../workers/temporal.js';
import { Follower } from './follower.js';
import { unservedQueues } from './unserved.js';

const LOOK_EVERY_MS = 400;
/** Where standard error is a file, progress is a line now and then. */
const LOG_EVERY_MS = 15_000;
const CHECK_WORKERS_EVERY_MS = 3000;

/** Shows a run on standard error until it closes, or `stop` resolves. */
export async function watch(temporal: Temporal, id: string, stop: Promise<unknown>): Promise<void> {
  const follower = new Follower(temporal, id);
  const live = process.stderr.isTTY ? createLogUpdate(process.stderr, { showCursor: true }) : undefined;
  let unserved: string[] = [];
  let checked = 0;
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
    if (Date.now() - checked > CHECK_WORKERS_EVERY_MS) {
      const told = unserved;
      unserved = await unservedQueues(temporal, news.waitingOn).catch(() => told);
      lines.push(...unserved.filter((line) => !told.includes(line)));
      checked = Date.now();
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
