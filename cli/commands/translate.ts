import type { Command } from 'commander';
import { pipeline } from 'node:stream/promises';
import { MAX_N_BEST, openTranslator } from '../../api/translator.js';
import { lineBatches } from '../../mt/io/lines.js';
import { fileOrStdin, wholeNumber } from '../input.js';
import { MODEL_ADDRESS, modelFolder } from '../model-option.js';

interface Flags {
  model: string;
  beam?: number;
  nBest?: number;
}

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
      wholeNumber(1, MAX_N_BEST),
    )
    .action(async (file: string | undefined, { model, beam, nBest }: Flags) => {
      const translator = await openTranslator(await modelFolder(model), beam);
      async function* rows(): AsyncGenerator<string> {
        let number = 0;
        for await (const lines of lineBatches(fileOrStdin(file))) {
          const printed = (await translator.nBest(lines, nBest ?? 1)).flatMap((outputs) => {
            number++;
            return outputs.map(({ text, score }) => (nBest ? `${number}\t${score.toFixed(4)}\t${text}` : text));
          });
          yield `${printed.join('\n')}\n`;
        }
      }
      await pipeline(rows(), process.stdout, { end: false }).finally(() => translator.stop());
    });
}
