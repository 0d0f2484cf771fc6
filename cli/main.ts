#!/usr/bin/env node
import '../infra/node-version.js';
import { Command, CommanderError } from 'commander';
import { readFileSync } from 'node:fs';
import { InputError } from '../mt/errors.js';
import { packagePath } from '../mt/io/compiled.js';

/** Each is a file in commands/ that exports `register`. Only the one asked for is loaded, to start quickly. */
const COMMANDS = {
  'Experiments:': ['init', 'run', 'runs', 'status', 'cancel', 'report', 'rate'],
  'Models:': ['translate', 'models', 'schedule'],
  'Corpora:': ['import', 'clean', 'stats', 'align'],
  'Text:': ['tokenize', 'detokenize', 'bpe', 'analyser', 'annotate', 'preorder', 'lm', 'score'],
  'Machines:': ['up', 'worker', 'doctor', 'prune'],
};

const START = `
To begin, in the folder with your corpus:
  dubhashi init
  dubhashi run recipe.yaml

The manual is in ${packagePath('docs')}.`;

const program = new Command('dubhashi')
  .description('Turns a Hindi-English parallel corpus into a tested translation model.')
  .version(JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version)
  .helpCommand(true)
  .addHelpText('after', START)
  .exitOverride();

// A reader such as `head` may stop early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(0);
});

try {
  const asked = Object.values(COMMANDS)
    .flat()
    .find((name) => name === process.argv[2]);
  for (const [group, names] of Object.entries(asked ? { '': [asked] } : COMMANDS)) {
    program.commandsGroup(group);
    for (const name of names) {
      const command: { register(program: Command): void } = await import(`./commands/${name}.js`);
      command.register(program);
    }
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
