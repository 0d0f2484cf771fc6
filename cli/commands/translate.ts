import type { Command } from 'commander';
import { pipeline } from 'node:stream/promises';
import { lineBatches } from '../../mt/io/lines.js';
import { fileOrStdin, wholeNumber } from '../input.js';
import { MODEL_ADDRESS, modelFolder } from '../model-option.js';
import { openTranslator } from '../translators.js';
import type { SearchFlags } from '../translators.js';

export function register(program: Command): void {
  program
    .command('translate')
    .description('Translate raw text into finished sentences, line for line.')
    .argument('[file]', 'one segment a line (default: standard input)')
    .requiredOption('--model <model>', MODEL_ADDRESS)
    .option('--beam <size>', "hypotheses kept at each step (default: 5, or a phrase-based model's own)", Number)
    .option(
      '--n-best <n>',
      'print up to n rows for each line: its number, a score, a translation',
      wholeNumber(1, 10_000),
    )
    .action(async (file: string | undefined, { model, ...flags }: { model: string } & SearchFlags) => {
      const translator = await openTranslator(await modelFolder(model), flags);
      async function* rows(): AsyncGenerator<string> {
        let number = 0;
        for await (const lines of lineBatches(fileOrStdin(file))) {
          const lists = await translator.translate(lines);
          const printed = lists.flatMap((outputs) => {
            number++;
            return outputs.map(({ text, score }) => (flags.nBest ? `${number}\t${score?.toFixed(4)}\t${text}` : text));
          });
          yield `${printed.join('\n')}\n`;
        }
      }
      await pipeline(rows(), process.stdout, { end: false }).finally(() => translator.stop());
    });
}
