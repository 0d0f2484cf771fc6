import type { Command } from 'commander';
import { withTemporal } from '../../workers/temporal.js';
import { unservedQueues } from '../runs/unserved.js';

export function register(program: Command): void {
  program
    .command('status')
    .description("Show a run's stages and validations, and its scores or the cause of its failure.")
    .argument('<run>', 'an id from `dubhashi runs`')
    .action(async (id: string) => {
      const [{ findRun, stateOf }, { Follower }, { causeOf, describeResult }, { deliver }] = await Promise.all([
        import('../runs/inspect.js'),
        import('../runs/follower.js'),
        import('../runs/outcome.js'),
        import('../runs/deliver.js'),
      ]);
      await withTemporal(async (temporal) => {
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
      });
    });
}
