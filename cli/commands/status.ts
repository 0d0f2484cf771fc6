import type { Command } from 'commander';
import { withTemporal } from '../../workers/temporal.js';

export function register(program: Command): void {
  program
    .command('status')
    .description("Show a run's stages and validations, and its scores or the cause of its failure.")
    .argument('<run>', 'an id from `dubhashi runs`')
    .action(async (id: string) => {
      const [{ findRun, stateOf }, { Follower }, { causeOf, describeResult }] = await Promise.all([
        import('../runs/inspect.js'),
        import('../runs/follower.js'),
        import('../runs/outcome.js'),
      ]);
      await withTemporal(async (temporal) => {
        const [handle, description] = await findRun(temporal, id);
        const state = stateOf(temporal, description);
        const { finished, active } = await new Follower(temporal, id).look();
        console.log([`Run ${id}: ${state}`, ...finished, ...(state === 'running' ? active : [])].join('\n'));
        if (state === 'interrupted') console.log('\nThe command that started it carries on from here.');
        if (state === 'completed') console.log(`\n${await describeResult(await handle.result())}`);
        if (state === 'failed') await handle.result().catch((error) => console.log(`\n${causeOf(error).message}`));
      });
    });
}
