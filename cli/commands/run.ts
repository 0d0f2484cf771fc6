import { Option } from 'commander';
import type { Command } from 'commander';
import { packagePath } from '../../mt/io/compiled.js';
import { STAGES } from '../../workflows/run-state.js';
import { commandLine } from '../print.js';
import type { RunFlags } from '../runs/launch.js';
import { settingsOption } from '../settings-option.js';

function starter(): string {
  console.error(`No recipe was named, so this is the starter. For your own: ${commandLine(['run', 'recipe.yaml'])}`);
  return packagePath('recipes/starter.yaml');
}

export function register(program: Command): void {
  program
    .command('run')
    .description('Run a recipe, from its raw corpus to scored models; an interrupted run carries on.')
    .argument('[recipe]', 'a YAML file, as `dubhashi init` writes (default: the starter, on synthetic text)')
    .addOption(settingsOption())
    .addOption(new Option('--until <stage>', 'stop after this stage').choices(STAGES))
    .option('--detach', "print the run's id and leave it going in the background")
    .option('--json', 'print the result as JSON')
    .action(async (recipe: string | undefined, flags: RunFlags) =>
      (await import('../runs/launch.js')).launch(recipe ?? starter(), flags),
    );
}
