import type { Command } from 'commander';
import { readingOf } from '../../mt/engines/preorder-line.js';
import { InputError } from '../../mt/errors.js';
import { mapLines } from '../../mt/io/parallel.js';
import { fileOrStdin } from '../input.js';
import { MODEL_ADDRESS, modelFolder } from '../model-option.js';

export function register(program: Command): void {
  program
    .command('preorder')
    .description("Print text as a model reads it: tokenised, and in the target language's word order.")
    .argument('[file]', 'raw text in the source language, one segment a line (default: standard input)')
    .requiredOption('--model <model>', `${MODEL_ADDRESS}, whose system has \`preorder: true\``)
    .option('--indices', "print each token's place in the line as it was written, from 0")
    .action(async (file: string | undefined, options: { model: string; indices?: boolean }) => {
      const model = await modelFolder(options.model);
      if (!(await readingOf(model)).preorder) {
        throw new InputError(`${options.model} has no preorderer; train its system with \`preorder: true\``);
      }
      await mapLines(fileOrStdin(file), process.stdout, {
        module: 'mt/engines/preorder-line',
        options: { ...options, model },
      });
    });
}
