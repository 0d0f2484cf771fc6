import { InputError } from '../errors.js';
import { inputName } from '../io/lines.js';
import type { Input } from '../io/lines.js';
import type { Analyser } from './analyser.js';
import { hasLemma } from './analysis.js';
import type { Analysis, Word } from './analysis.js';
import { sentenceBatches } from './treebank.js';

/** Percentages of words that are right; `null` where there was no word to judge. */
export interface Scores {
  words: number;
  pos: number | null;
  /** Of the words that have a lemma in the treebank. */
  lemma: number | null;
  /** Gender, number, person and case all right. */
  agreement: number | null;
  /** Every feature right. */
  morph: number | null;
}

export interface Accuracy extends Scores {
  /** The same, for the words whose form was not in the training data. */
  unseen: Scores;
}

const AGREEMENT_FEATURE = /^((gen|num|pers|case)-|(Gender|Number|Person|Case)=)/;

function agreement(morph: string): string {
  return morph
    .split('|')
    .filter((feature) => AGREEMENT_FEATURE.test(feature))
    .join();
}

/** Counts right answers. */
class Tally {
  private words = 0;
  private lemmas = 0;
  private readonly right = { pos: 0, lemma: 0, agreement: 0, morph: 0 };

  add(gold: Word, { lemma, pos, morph }: Analysis): void {
    this.words++;
    this.lemmas += Number(hasLemma(gold));
    this.right.pos += Number(pos === gold.pos);
    this.right.lemma += Number(hasLemma(gold) && lemma === gold.lemma);
    this.right.agreement += Number(agreement(morph) === agreement(gold.morph));
    this.right.morph += Number(morph === gold.morph);
  }

  scores(): Scores {
    const { words, lemmas, right } = this;
    const percent = (part: number, whole: number): number | null => (whole > 0 ? (100 * part) / whole : null);
    return {
      words,
      pos: percent(right.pos, words),
      lemma: percent(right.lemma, lemmas),
      agreement: percent(right.agreement, words),
      morph: percent(right.morph, words),
    };
  }
}

/** Scores an analyser on a treebank's own tokens, punctuation included. */
export async function evaluateAnalyser(
  analyser: Pick<Analyser, 'lang' | 'analyse' | 'knows'>,
  treebank: Input,
): Promise<Accuracy> {
  const [all, unseen] = [new Tally(), new Tally()];
  for await (const sentences of sentenceBatches(treebank, analyser.lang)) {
    for (const words of sentences) {
      analyser.analyse(words.map(({ form }) => form)).forEach((analysis, i) => {
        all.add(words[i], analysis);
        if (!analyser.knows(words[i].form)) unseen.add(words[i], analysis);
      });
    }
  }
  const scores = all.scores();
  if (scores.words === 0) throw new InputError(`${inputName(treebank)}: found no annotated word`);
  return { ...scores, unseen: unseen.scores() };
}
