import type { Command } from 'commander';
import { withTemporal } from '../../workers/temporal.js';

export function register(program: Command): void {
  program
    .command('status')
    .description("Show a run's stages and validations, and its scores or the cause of its failure.")
    .argument('[run]', 'an id from `dubhashi runs` (default: the latest)')
    .action((id: string | undefined) =>
      withTemporal(async (temporal) => (await import('../runs/status.js')).printStatus(temporal, id)),
    );
}
