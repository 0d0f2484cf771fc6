import type { Command } from 'commander';
import type { InitFlags } from '../init/init.js';
import { withDirectionOptions } from '../language-option.js';

export function register(program: Command): void {
  withDirectionOptions(program.command('init'))
    .summary('Write a commented recipe for your own files.')
    .description(
      'Write a commented recipe for your own files, and beside it the JSON Schema from which editors complete it. ' +
        'A file with dev, test or mono in its name is taken for that; a .conllu or .conll file is a treebank.',
    )
    .argument('[path...]', 'corpus files, or folders with them (default: the current folder)')
    .option('--out <file>', 'where to write the recipe', 'recipe.yaml')
    .option('--schema', 'write only the schema, as after an upgrade')
    .action(async (paths: string[], flags: InitFlags) => (await import('../init/init.js')).init(paths, flags));
}
