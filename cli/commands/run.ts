import { Option } from 'commander';
import type { Command } from 'commander';
import { STAGES } from '../../workflows/run-state.js';
import { settingsOption } from '../settings-option.js';
import type { RunFlags } from '../runs/launch.js';

export function register(program: Command): void {
  program
    .command('run')
    .description('Run a recipe, from its raw corpus to scored models; an interrupted run carries on.')
    .argument('<recipe>', 'a YAML file')
    .addOption(settingsOption())
    .addOption(new Option('--until <stage>', 'stop after this stage').choices(STAGES))
    .option('--detach', "print the run's id and leave it going in the background")
    .option('--json', 'print the result as JSON')
    .action(async (recipe: string, flags: RunFlags) => (await import('../runs/launch.js')).launch(recipe, flags));
}
