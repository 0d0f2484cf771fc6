import { InvalidArgumentError, Option } from 'commander';
import type { Command } from 'commander';
import { InputError } from '../../mt/errors.js';
import { DEFAULT_RESAMPLES, DEFAULT_SEED } from '../../mt/metrics/compare.js';
import { METRIC_NAMES, METRICS } from '../../mt/metrics/metrics.js';
import type { Metric, MetricOptions } from '../../mt/metrics/metrics.js';
import { scoreFiles } from '../../mt/metrics/score-files.js';
import { TOKENIZER_NAMES } from '../../mt/metrics/tokenizers/index.js';
import { fileOrStdin, wholeNumber } from '../input.js';
import { formatScores } from '../score-tables.js';

interface Flags extends MetricOptions {
  ref: string[];
  confidence?: boolean;
  baseline?: string;
  resamples: number;
  seed: number;
  json?: boolean;
}

export function register(program: Command): void {
  const ofBootstrap = (flags: string, help: string): Option => new Option(flags, help).implies({ confidence: true });
  program
    .command('score')
    .description('Score translations with BLEU, chrF, chrF++ and TER, as sacreBLEU does, and test their differences.')
    .usage('[hypothesis...] --ref <file...> [options]')
    .argument('[hypothesis...]', 'files of translations, one a line (default: standard input)')
    .requiredOption('--ref <file...>', 'reference translations, one file per reference')
    .option('--metrics <list>', 'some of bleu,chrf,chrf++,ter (default: all)', parseMetrics)
    .addOption(
      new Option('--tokenize <name>', "BLEU's tokeniser; 13a unless the references are Devanagari, then intl").choices(
        TOKENIZER_NAMES,
      ),
    )
    .option('--lowercase', 'ignore letter case in BLEU and chrF; TER always does')
    .option('--confidence', 'add 95% bootstrap confidence intervals')
    .addOption(ofBootstrap('--baseline <file>', "test each file's difference from this one, by paired bootstrap"))
    .addOption(
      ofBootstrap('--resamples <n>', 'how many test sets the bootstrap draws')
        .argParser(wholeNumber(100, 100_000))
        .default(DEFAULT_RESAMPLES),
    )
    .addOption(
      ofBootstrap('--seed <n>', 'the seed of its draws')
        .argParser(wholeNumber(0, 2 ** 32 - 1))
        .default(DEFAULT_SEED),
    )
    .option('--json', 'print a list with one object per hypothesis file')
    .action(async (files: string[], { ref, json, confidence, baseline, resamples, seed, ...options }: Flags) => {
      // `--ref` takes every name after it, so a hypothesis named last would leave us waiting on the terminal.
      if (files.length === 0 && process.stdin.isTTY) {
        throw new InputError('name the translations first: dubhashi score HYPOTHESIS --ref REFERENCE');
      }
      const hypotheses = (files.length > 0 ? files : ['-']).map(fileOrStdin);
      const bootstrap = confidence
        ? { resamples, seed, baseline: baseline === undefined ? undefined : fileOrStdin(baseline) }
        : undefined;
      const warn = (message: string): void => console.error(`warning: ${message}`);
      const scores = await scoreFiles(hypotheses, ref.map(fileOrStdin), { ...options, bootstrap }, warn);
      console.log(json ? JSON.stringify(scores, null, 2) : formatScores(scores));
    });
}

/** A metric goes by its name in the table or in the JSON. */
function parseMetrics(list: string): Metric[] {
  const asked = list.split(',').map((text) => {
    const named = (name: string): boolean => name.toLowerCase() === text.trim().toLowerCase();
    const metric = METRICS.find((key) => named(key) || named(METRIC_NAMES[key]));
    if (!metric) throw new InvalidArgumentError('Give some of bleu,chrf,chrf++,ter, with commas between them.');
    return metric;
  });
  return [...new Set(asked)];
}
