import type { HeldOutSet } from '../../evaluation.js';
import { InputError } from '../../errors.js';
import { shared } from '../../io/shared.js';
import type { Progress } from '../../progress.js';
import { language } from '../../text/languages.js';
import { activeFeatures, nameWeights, weightVector } from '../features.js';
import type { Weights } from '../features.js';
import { MAX_PASSAGE } from '../limits.js';
import type { PhraseTranslator } from '../translator.js';
import { Vocabulary } from '../vocabulary.js';
import { bySentence, joinLists, joinRows } from './candidates.js';
import type { CandidateLists, DevSentence } from './candidates.js';
import { batchMira, bleuOf } from './mira.js';

/** A larger dev set would take longer and give the same few weights. */
const MOST_SENTENCES = 2000;

export interface TunedRound {
  /** Of the translator's weights, on lower-cased tokens. */
  bleu: number;
  lists: CandidateLists;
  next: Weights;
}

/** Translates the dev set, and finds weights that choose better among these translations and the earlier rounds'. */
export async function tuneRound(
  translator: PhraseTranslator,
  dev: HeldOutSet,
  earlier: CandidateLists[],
  seed: number,
  progress?: Progress,
): Promise<TunedRound> {
  const scored = new Vocabulary();
  const id = (word: string): number => scored.add(word.toLowerCase());
  const scoredAs = shared(Int32Array, translator.vocabularies.target.size);
  scoredAs.set(translator.vocabularies.target.words.map(id));
  const sentences = devSentences(translator, dev, id);
  const { decoders, settings } = translator;
  const lists = joinLists(
    await decoders.inChunks(sentences, 'candidates', (sentences) => ({ sentences, scoredAs }), progress),
  );

  const rounds = [lists, ...earlier].map(bySentence);
  const pooled = sentences.map((_, s) => joinRows(rounds.map((round) => round[s])));
  const next = batchMira(pooled, weightVector(settings.weights), activeFeatures(settings.reordering), seed);
  return { bleu: bleuOf(pooled, () => 0), lists, next: nameWeights(next) };
}

function devSentences(translator: PhraseTranslator, dev: HeldOutSet, id: (word: string) => number): DevSentence[] {
  const { tokenize } = language(translator.settings.text.target);
  const stride = Math.ceil(dev.sources.length / MOST_SENTENCES);
  const sentences = dev.sources.flatMap((line, i) => {
    const passages = i % stride === 0 ? translator.passagesOf(line) : [];
    if (passages.length !== 1) return [];
    const references = dev.references.map((lines) => tokenize(lines[i]).map(id));
    if (references.every(({ length }) => length === 0)) return [];
    const [{ source, units }] = passages;
    return { source, copiedAs: units.map((unit) => unit.map(({ token }) => id(token))), references };
  });
  if (sentences.length > 0) return sentences;
  throw new InputError(`tuning needs a dev pair with text on both sides and fewer than ${MAX_PASSAGE} source tokens`);
}
