#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError } from '../mt/errors.js';

/** Each is a file in commands/ that exports `register`. Only the one asked for is loaded, to start quickly. */
const COMMANDS = [
  ...['run', 'runs', 'status', 'cancel', 'report', 'rate', 'translate', 'up', 'worker', 'doctor'],
  ...['models', 'schedule', 'prune'],
  ...['import', 'clean', 'stats', 'tokenize', 'detokenize', 'bpe', 'analyser', 'annotate'],
  ...['align', 'preorder', 'lm', 'score'],
];

const program = new Command('dubhashi')
  .description('Turns a Hindi-English parallel corpus into a tested translation model.')
  .exitOverride();

// A reader such as `head` may stop early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(0);
});

try {
  const asked = COMMANDS.filter((name) => name === process.argv[2]);
  for (const name of asked.length > 0 ? asked : COMMANDS) {
    const command: { register(program: Command): void } = await import(`./commands/${name}.js`);
    command.register(program);
  }
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    const known = error instanceof Error && !process.env.DUBHASHI_DEBUG;
    console.error('dubhashi:', known ? error.message : error);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
