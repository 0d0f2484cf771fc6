import { Option } from 'commander';
import type { Command } from 'commander';
import { interrupted } from '../../workers/signals.js';
import { withTemporal } from '../../workers/temporal.js';
import type { QueueKind } from '../../workflows/queues.js';

const KINDS: QueueKind[] = ['cpu', 'gpu'];

export function register(program: Command): void {
  program
    .command('worker')
    .description('Serve the task queues of a Temporal server, until Ctrl-C.')
    .addOption(
      new Option('--queue <queue>', 'only this one: gpu trains and translates, cpu does the rest').choices(KINDS),
    )
    .action(({ queue }: { queue?: QueueKind }) =>
      withTemporal(async (temporal) => {
        const { serve } = await import('../../workers/serve.js');
        const kinds = queue ? [queue] : KINDS;
        const work = (): Promise<void> => {
          console.error(`Serving ${kinds.join(' and ')} for ${temporal.connection.address}. Ctrl-C stops.`);
          return interrupted();
        };
        await serve(temporal, 'cpu', work, kinds);
      }),
    );
}
