import type { Command } from 'commander';
import { withTemporal } from '../../workers/temporal.js';

export function register(program: Command): void {
  program
    .command('cancel')
    .description('Stop a run; its finished stages and last checkpoint are kept.')
    .argument('<run>', 'an id from `dubhashi runs`')
    .action((id: string) =>
      withTemporal(async (temporal) => {
        const { cancelRun } = await import('../../api/runs/cancel.js');
        console.log(`Run ${id}: ${await cancelRun(temporal, id)}`);
      }),
    );
}
