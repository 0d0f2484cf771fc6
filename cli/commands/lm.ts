import type { Command } from 'commander';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError } from '../../mt/errors.js';
import { count, whole } from '../../mt/format.js';
import { inputName } from '../../mt/io/lines.js';
import { engineOf } from '../../mt/model/engine.js';
import { FILES } from '../../mt/model/files.js';
import { DEFAULT_ORDER, MAX_ORDER } from '../../mt/phrase/limits.js';
import { describeFallback } from '../../mt/phrase/lm/describe.js';
import { estimateKneserNey } from '../../mt/phrase/lm/kneser-ney.js';
import { loadNgrams } from '../../mt/phrase/lm/ngrams.js';
import type { Ngrams } from '../../mt/phrase/lm/ngrams.js';
import { perplexityOf } from '../../mt/phrase/lm/perplexity.js';
import { readArpa } from '../../mt/phrase/lm/read-arpa.js';
import { formatArpa } from '../../mt/phrase/lm/write-arpa.js';
import { readText } from '../../mt/phrase/read-text.js';
import { fileOrStdin, wholeNumber } from '../input.js';

const TEXT = 'tokenised text, one sentence a line (default: standard input)';
const MODEL = "an ARPA file, or a phrase-based model's folder";

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

function open(model: string): Promise<Ngrams> {
  if (!isFolder(model)) return readArpa(model);
  if (engineOf(model) === 'neural') throw new InputError(`${model} is a neural model, which has no language model`);
  return loadNgrams(join(model, FILES.languageModel));
}

const print = (ngrams: Ngrams): Promise<void> => pipeline(formatArpa(ngrams), process.stdout, { end: false });

export function register(program: Command): void {
  const lm = program.command('lm').description('Learn, export and measure n-gram language models.');
  lm.command('learn')
    .description('Print a modified Kneser-Ney model of a text, in ARPA format.')
    .argument('[file]', TEXT)
    .option('--order <n>', 'the longest n-gram', wholeNumber(1, MAX_ORDER), DEFAULT_ORDER)
    .action(async (file: string | undefined, { order }: { order: number }) => {
      const input = fileOrStdin(file);
      const { text, vocabulary } = await readText(input, 'skip');
      if (text.words.length === 0) throw new InputError(`${inputName(input)} has no words`);
      const { ngrams, fixedDiscounts } = estimateKneserNey(text, vocabulary, order);
      if (fixedDiscounts.length > 0) console.error(`It ${describeFallback(fixedDiscounts)}.`);
      await print(ngrams);
    });
  lm.command('export')
    .description('Print a language model in ARPA format.')
    .requiredOption('--model <model>', MODEL)
    .action(async ({ model }: { model: string }) => print(await open(model)));
  lm.command('perplexity')
    .description("Print a language model's perplexity on a text, unknown words and sentence ends included.")
    .argument('[file]', TEXT)
    .requiredOption('--model <model>', MODEL)
    .action(async (file: string | undefined, { model }: { model: string }) => {
      const given = isFolder(model) ? await open(model) : model;
      const { perplexity, tokens, unknown } = await perplexityOf(given, fileOrStdin(file));
      console.error(`${count(tokens, 'token')}, ${whole(unknown)} of them unknown.`);
      console.log(perplexity.toFixed(4));
    });
}
