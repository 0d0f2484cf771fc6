import { deliver } from '../../api/runs/deliver.js';
import { causeOf } from '../../api/runs/failure.js';
import { findRun, latestRun, stateOf } from '../../api/runs/inspect.js';
import type { Temporal } from '../../workers/temporal.js';
import { Follower } from './follower.js';
import { describeResult } from './outcome.js';
import { unservedQueues } from './unserved.js';

export async function printStatus(temporal: Temporal, given?: string): Promise<void> {
  const id = given ?? (await latestRun(temporal));
  const [handle, description] = await findRun(temporal, id);
  const state = stateOf(temporal, description);
  const { finished, active, waitingOn } = await new Follower(temporal, id).look();
  const now = state === 'running' ? [...active, ...(await unservedQueues(temporal, waitingOn))] : [];
  console.log([`Run ${id}: ${state}`, ...finished, ...now].join('\n'));
  if (state === 'interrupted') console.log('\nThe command that started it carries on from here.');
  if (state === 'completed') {
    const result = await handle.result();
    // The scores of a run outlast its files.
    const here = await deliver(temporal, result).catch((error: Error) => console.error(error.message));
    console.log(`\n${await describeResult(here ?? result)}`);
  }
  if (state === 'failed') await handle.result().catch((error) => console.log(`\n${causeOf(error).message}`));
}
