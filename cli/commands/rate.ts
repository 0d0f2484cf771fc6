import { InvalidArgumentError, Option } from 'commander';
import type { Command } from 'commander';
import { wholeNumber } from '../input.js';
import { DEFAULT_SEED, DEFAULT_SENTENCES } from '../rating/options.js';
import type { RateOptions } from '../rating/options.js';

const LONGEST_NAME = 60;
const CHOICES = ['rater', 'test', 'system', 'sentences', 'seed', 'host', 'port'];

export function register(program: Command): void {
  program
    .command('rate')
    .description("Have people rate a run's translations, blind, on a web page or in a spreadsheet.")
    .argument('<run>', 'an id from `dubhashi runs`')
    .option('--rater <name...>', 'add these raters, if they are new, and print their links', addName)
    .optionsGroup('The sample (with none of these, the one that was drawn last):')
    .option('--test <name>', "the test set (default: the recipe's first)")
    .option('--system <name...>', 'only these systems, and the reference')
    .option('--sentences <n>', `how many to draw (default: ${DEFAULT_SENTENCES})`, wholeNumber(1, 100_000))
    .option('--seed <n>', `of the draw (default: ${DEFAULT_SEED})`, wholeNumber(0, 2 ** 31 - 1))
    .optionsGroup('The page:')
    .option('--host <address>', 'where it listens; 0.0.0.0 lets other machines in', '127.0.0.1')
    .option('--port <n>', 'its port (default: 8240, if that is free)', wholeNumber(0, 65_535))
    .optionsGroup('In place of the page:')
    .addOption(new Option('--export', "print one rater's sheet as CSV").conflicts(['host', 'port']))
    .addOption(new Option('--import <file...>', 'take the scores from such sheets').conflicts([...CHOICES, 'export']))
    .addOption(
      new Option('--finish', 'stop waiting for ratings, and print the results').conflicts([
        ...CHOICES,
        'export',
        'import',
      ]),
    )
    .action(async (run: string, options: RateOptions) => (await import('../rating/rate.js')).rate(run, options));
}

function addName(text: string, names: string[] = []): string[] {
  const name = text.normalize().replace(/\s+/g, ' ').trim();
  if (name === '' || name.length > LONGEST_NAME || name.includes(','))
    throw new InvalidArgumentError(`Give names of up to ${LONGEST_NAME} characters, parted by spaces, not commas.`);
  return [...names, name];
}
