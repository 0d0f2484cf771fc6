import { Option } from 'commander';
import type { Command } from 'commander';
import { withTemporal } from '../../workers/temporal.js';
import type { Temporal } from '../../workers/temporal.js';
import { withOfferOptions } from '../models/options.js';
import { settingsOption } from '../settings-option.js';
import type { PlanFlags } from '../schedules/plan.js';
import type { TimingFlags } from '../schedules/timing.js';

const NAME = 'a name from `dubhashi schedule list`';

type Control = typeof import('../schedules/control.js');

function control(act: (commands: Control, temporal: Temporal) => Promise<void>): Promise<void> {
  return withTemporal(async (temporal) => act(await import('../schedules/control.js'), temporal));
}

export function register(program: Command): void {
  const schedule = program.command('schedule').description('Retrain a model whenever its sources have changed.');
  const create = schedule
    .command('create')
    .description(
      "Look at a recipe's sources at set times; if they have changed, train and offer the model for promotion.",
    )
    .argument('<name>', "the schedule's name")
    .argument('<recipe>', 'a YAML file, which is read now and not again')
    .option('--cron <expression>', 'when it fires, such as "0 3 * * *"')
    .addOption(new Option('--every <interval>', 'or how often, such as 30m, 6h or 1d').conflicts('cron'))
    .option('--timezone <zone>', "such as Asia/Kolkata (default: this machine's)")
    .option('--model <name>', "the name in the registry (default: the schedule's)")
    .option('--warm', 'start from the model in production, where there is one')
    .addOption(
      new Option(
        '--local-files <how>',
        'read by the workers at each firing, or stored once; needed with TEMPORAL_ADDRESS',
      ).choices(['shared', 'frozen']),
    )
    .addOption(settingsOption());
  withOfferOptions(create).action(async (name: string, recipe: string, flags: PlanFlags & TimingFlags) =>
    (await import('../schedules/create.js')).createSchedule(name, recipe, flags),
  );
  schedule
    .command('list')
    .description('List the schedules, with what came of their last firings.')
    .option('--json', 'print them as JSON')
    .action(({ json }: { json?: boolean }) =>
      withTemporal(async (temporal) => (await import('../schedules/list.js')).listSchedules(temporal, json)),
    );
  schedule
    .command('trigger')
    .description('Fire a schedule now, unless its last firing has not ended.')
    .argument('<name>', NAME)
    .option('--wait', 'follow the firing to its end, with workers of its own if `up` is not running')
    .option('--json', 'print the result as JSON')
    .action((name: string, flags: object) => control(({ trigger }, temporal) => trigger(temporal, name, flags)));
  schedule
    .command('pause')
    .description('Stop a schedule from firing by itself.')
    .argument('<name>', NAME)
    .action((name: string) => control(({ setPaused }, temporal) => setPaused(temporal, name, true)));
  schedule
    .command('resume')
    .description('Let a paused schedule fire again.')
    .argument('<name>', NAME)
    .action((name: string) => control(({ setPaused }, temporal) => setPaused(temporal, name, false)));
  schedule
    .command('delete')
    .description('Delete a schedule, and stop its firing if one is going on. Its models and runs stay.')
    .argument('<name>', NAME)
    .action((name: string) => control(({ deleteSchedule }, temporal) => deleteSchedule(temporal, name)));
}
