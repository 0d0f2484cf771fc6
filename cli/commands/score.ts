import { Option } from 'commander';
import type { Command } from 'commander';
import { InputError } from '../../mt/errors.js';
import type { ScoringOptions } from '../../mt/metrics/options.js';
import { scoreFiles } from '../../mt/metrics/score-files.js';
import type { FileScores } from '../../mt/metrics/score-files.js';
import { TOKENIZER_NAMES } from '../../mt/metrics/tokenizers/index.js';
import { fileOrStdin } from '../input.js';

interface Flags extends ScoringOptions {
  ref: string[];
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command('score')
    .description('Score translations with BLEU, chrF and chrF++, as sacreBLEU does.')
    .usage('[hypothesis...] --ref <file...> [options]')
    .argument('[hypothesis...]', 'files of translations, one a line (default: standard input)')
    .requiredOption('--ref <file...>', 'reference translations, one file per reference')
    .addOption(
      new Option('--tokenize <name>', "BLEU's tokeniser; 13a unless the references are Devanagari, then intl").choices(
        TOKENIZER_NAMES,
      ),
    )
    .option('--lowercase', 'ignore letter case, in all three scores')
    .option('--json', 'print a list with one object per hypothesis file')
    .action(async (files: string[], { ref, json, ...options }: Flags) => {
      // `--ref` takes every name after it, so a hypothesis named last would leave us waiting on the terminal.
      if (files.length === 0 && process.stdin.isTTY) {
        throw new InputError('name the translations first: dubhashi score HYPOTHESIS --ref REFERENCE');
      }
      const hypotheses = (files.length > 0 ? files : ['-']).map(fileOrStdin);
      const warn = (message: string): void => console.error(`warning: ${message}`);
      const scores = await scoreFiles(hypotheses, ref.map(fileOrStdin), options, warn);
      console.log(json ? JSON.stringify(scores, null, 2) : formatScores(scores));
    });
}

/** A row per file, then the signatures, which all the files share. */
function formatScores(scores: FileScores[]): string {
  const row = (cells: string[], last: string): string => `${cells.map((cell) => cell.padStart(6)).join('  ')}  ${last}`;
  const rows = scores.map(({ bleu, chrf, chrfPlusPlus, hypothesis }) => {
    const figures = [bleu, chrf, chrfPlusPlus].map((score) => score.toFixed(2));
    return row(figures, hypothesis);
  });
  return [
    row(['BLEU', 'chrF', 'chrF++'], 'hypothesis'),
    ...rows,
    '',
    row(['BLEU'], scores[0].signature),
    row(['chrF'], scores[0].chrfSignature),
    row(['chrF++'], scores[0].chrfPlusPlusSignature),
  ].join('\n');
}
