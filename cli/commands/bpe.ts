import type { Command } from 'commander';
import { applyBpe } from '../../mt/subword/apply.js';
import { formatCodes, readCodes } from '../../mt/subword/codes.js';
import { countWords } from '../../mt/subword/count.js';
import { learnBpe } from '../../mt/subword/learn.js';
import { fileOrStdin, wholeNumber } from '../input.js';

const FILE = 'tokenised text, plain or gzipped (default: standard input)';

export function register(program: Command): void {
  const bpe = program.command('bpe').description("Learn and apply byte-pair encoding, in subword-nmt's formats.");

  bpe
    .command('learn')
    .description('Learn merges from tokenised text and print them as a codes file.')
    .argument('[file]', FILE)
    .requiredOption('--merges <number>', 'how many merges to learn', wholeNumber(0, 2 ** 31 - 1))
    .action(async (file: string | undefined, { merges }: { merges: number }) => {
      const learned = learnBpe(await countWords(fileOrStdin(file)), merges);
      if (learned.length < merges) {
        console.error(`Learned ${learned.length} of the ${merges} merges asked for: no other pair occurs twice.`);
      }
      process.stdout.write(formatCodes(learned));
    });

  bpe
    .command('apply')
    .description('Split words into subwords, marking with @@ each piece that does not end its word.')
    .argument('[file]', FILE)
    .requiredOption('--codes <file>', 'the merges, from "bpe learn" or subword-nmt')
    .action(async (file: string | undefined, { codes }: { codes: string }) =>
      applyBpe(fileOrStdin(file), process.stdout, await readCodes(codes)),
    );
}
