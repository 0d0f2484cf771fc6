import type { Command } from 'commander';
import { wholeNumber } from '../input.js';
import { DEFAULT_DAYS } from '../prune/options.js';
import type { PruneOptions } from '../prune/options.js';

const ALWAYS = `
Always kept: registered models, schedules' files, open runs, rated runs and their ratings, and the copies
in the home's models/ and runs/. Whatever is removed is computed again when a recipe needs it.`;

export function register(program: Command): void {
  program
    .command('prune')
    .description('Free space in the store, by removing what only old runs have used.')
    .option('--dry-run', 'say what would be removed, and remove nothing')
    .option(
      '--keep-days <n>',
      `keep the runs that ended in the last n days (default: ${DEFAULT_DAYS}, or 0 with --keep-last)`,
      wholeNumber(0, 36_500),
    )
    .option('--keep-last <n>', 'keep the n latest runs', wholeNumber(0, 1_000_000))
    .option('--keep <run...>', 'keep these runs too')
    .addHelpText('after', ALWAYS)
    .action(async (options: PruneOptions) => (await import('../prune/prune.js')).pruneStore(options));
}
