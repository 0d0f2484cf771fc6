import type { Command } from 'commander';
import { Analyser } from '../../mt/analyser/analyser.js';
import { evaluateAnalyser } from '../../mt/analyser/evaluate.js';
import type { Accuracy, Scores } from '../../mt/analyser/evaluate.js';
import { MAX_SENTENCES, trainAnalyser } from '../../mt/analyser/train.js';
import type { LanguageCode } from '../../mt/text/languages.js';
import { fileOrStdin } from '../input.js';
import { languageOption } from '../language-option.js';
import { table } from '../print.js';

const TREEBANK = "CoNLL-U, LTRC's CoNLL, SSF or word|lemma|pos|morph, plain or gzipped (default: standard input)";

export function register(program: Command): void {
  const analyser = program
    .command('analyser')
    .description('Train or evaluate an analyser, which predicts lemma, part of speech and morphology.');

  analyser
    .command('train')
    .description(`Train an analyser on treebanks, or on a sample of ${MAX_SENTENCES} sentences if they hold more.`)
    .argument('[treebank...]', TREEBANK)
    .addOption(languageOption())
    .requiredOption('--out <file>', 'where to write the analyser')
    .action(async (files: string[], { lang, out }: { lang: LanguageCode; out: string }) => {
      const treebanks = (files.length > 0 ? files : [undefined]).map(fileOrStdin);
      const trained = await trainAnalyser(treebanks, lang, (done, total) => console.error(`Pass ${done} of ${total}`));
      await trained.save(out);
      console.error(`Wrote ${out}. Try it with: dubhashi annotate --analyser ${out}`);
    });

  analyser
    .command('evaluate')
    .description("Score an analyser on a treebank's own tokens.")
    .argument('[treebank]', TREEBANK)
    .requiredOption('--analyser <file>', 'made by "dubhashi analyser train"')
    .option('--json', 'print the scores as JSON')
    .action(async (file: string | undefined, flags: { analyser: string; json?: boolean }) => {
      const accuracy = await evaluateAnalyser(await Analyser.load(flags.analyser), fileOrStdin(file));
      console.log(flags.json ? JSON.stringify(accuracy, null, 2) : describe(accuracy));
    });
}

function describe(accuracy: Accuracy): string {
  const percentages = (label: string, key: keyof Scores): string[] => [
    label,
    ...[accuracy, accuracy.unseen].map((scores) => scores[key]?.toFixed(2).concat('%') ?? '-'),
  ];
  const rows = [
    ['words', accuracy.words, accuracy.unseen.words],
    percentages('part of speech', 'pos'),
    percentages('lemma', 'lemma'),
    percentages('gender, number, person, case', 'agreement'),
    percentages('all features', 'morph'),
  ];
  return table(['', 'all words', 'unseen words'], rows);
}
