import type { Command } from 'commander';
import { interrupted } from '../../workers/signals.js';
import { withTemporal } from '../../workers/temporal.js';

export function register(program: Command): void {
  program
    .command('up')
    .description('Run the Temporal server, its UI and the workers, until Ctrl-C.')
    .action(() =>
      withTemporal(async (temporal) => {
        const { serve } = await import('../../workers/serve.js');
        await serve(temporal, 'cpu', () => {
          console.log(`Temporal: ${temporal.connection.address}`);
          if (temporal.embedded) console.log(`UI: ${temporal.embedded.ui}`);
          console.error('The workers take the runs that are started from now on. Ctrl-C stops them.');
          return interrupted();
        });
      }),
    );
}
