import { shared } from '../../io/shared.js';
import type { Ngrams } from '../lm/ngrams.js';
import { LAST, LENGTH, RECORD } from '../table/table.js';
import type { PhraseTable } from '../table/table.js';
import { Vocabulary } from '../vocabulary.js';

/** All that a search reads. It is numbers alone, and threads share it. */
export interface Tables {
  table: PhraseTable;
  ngrams: Ngrams;
  /** For each target word of the phrase table, its id in the language model. */
  modelWords: Int32Array;
}

/** A sentence as a search takes it. A word that the table does not have is UNKNOWN. */
export interface Source {
  words: number[];
  /** Each word's id in the language model, for when it is copied. */
  copies: number[];
  /**
   * A preorderer's scores for leaving its order: for translating a word while an earlier one is skipped, at
   * `word * length + skipped`; and for starting at a word after a phrase that ended elsewhere, at `end * length + word`.
   */
  order?: Record<'precedence' | 'adjacency', Float32Array>;
}

export type Vocabularies = Record<'source' | 'target' | 'languageModel', Vocabulary>;

export function joinTables(table: PhraseTable, ngrams: Ngrams): { tables: Tables; vocabularies: Vocabularies } {
  const [source, target, languageModel] = [table.sourceVocabulary, table.targetVocabulary, ngrams.vocabulary].map(
    (bytes) => Vocabulary.fromBytes(bytes),
  );
  const modelWords = shared(Int32Array, target.size);
  target.words.forEach((word, id) => (modelWords[id] = languageModel.id(word)));
  return { tables: { table, ngrams, modelWords }, vocabularies: { source, target, languageModel } };
}

/** A pair's target phrase, in the ids of the phrase table. */
export function targetWords({ targetText, positions, records }: PhraseTable, pair: number): Int32Array {
  return targetText.subarray(positions[pair], positions[pair] + (records[pair * RECORD + LENGTH] & ~LAST));
}
