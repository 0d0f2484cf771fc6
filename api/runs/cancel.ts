import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../mt/errors.js';
import type { Temporal } from '../../workers/temporal.js';
import { findRun, stateOf } from './inspect.js';

/** Time for a trainer to finish its step and save. */
const GRACE_MS = 60_000;

/** Returns the run's state afterwards; it may have completed meanwhile. */
export async function cancelRun(temporal: Temporal, id: string): Promise<string> {
  const [handle, description] = await findRun(temporal, id);
  const state = stateOf(temporal, description);
  if (description.status.name !== 'RUNNING') throw new InputError(`run ${id} is not going on: it is ${state}`);
  if (state === 'running') {
    await handle.cancel();
    await Promise.race([handle.result().catch(Boolean), sleep(GRACE_MS, undefined, { ref: false })]);
  }
  // A cancellation takes a worker to carry it out.
  if ((await handle.describe()).status.name === 'RUNNING') await handle.terminate('cancelled with no worker');
  return stateOf(temporal, await handle.describe());
}
