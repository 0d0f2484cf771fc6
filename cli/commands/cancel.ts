import type { Command } from 'commander';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../mt/errors.js';
import { withTemporal } from '../../workers/temporal.js';

/** Time for a trainer to finish its step and save. */
const GRACE_MS = 60_000;

export function register(program: Command): void {
  program
    .command('cancel')
    .description('Stop a run; its finished stages and last checkpoint are kept.')
    .argument('<run>', 'an id from `dubhashi runs`')
    .action((id: string) =>
      withTemporal(async (temporal) => {
        const { findRun, stateOf } = await import('../runs/inspect.js');
        const [handle, description] = await findRun(temporal, id);
        const state = stateOf(temporal, description);
        if (description.status.name !== 'RUNNING') throw new InputError(`run ${id} is not going on: it is ${state}`);
        if (state === 'running') {
          await handle.cancel();
          await Promise.race([handle.result().catch(Boolean), sleep(GRACE_MS, undefined, { ref: false })]);
        }
        // A cancellation takes a worker to carry it out.
        if ((await handle.describe()).status.name === 'RUNNING') await handle.terminate('cancelled with no worker');
        console.log(`Run ${id}: ${stateOf(temporal, await handle.describe())}`);
      }),
    );
}
