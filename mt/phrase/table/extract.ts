// Phrase extraction and scoring (Koehn, Och and Marcu, 2003), with discounted relative frequencies (Foster, Kuhn and
// Johnson, 2006). Source phrases are visited in sorted order and each is finished before the next, so the occurrences
// of pairs are never stored.
import type { Progress } from '../../progress.js';
import { estimateDiscounts } from '../discounts.js';
import { ngramLevels } from '../ngram-levels.js';
import type { Level } from '../ngram-levels.js';
import { DISCONTINUOUS, NEXT, PREVIOUS } from '../orientation.js';
import { FIRST_WORD } from '../vocabulary.js';
import type { Bitext } from './bitext.js';
import * as columns from './candidates.js';
import { lexicalWeights } from './lexical-weights.js';
import { OrientationPrior } from './orientation-prior.js';
import { eachTargetSpan } from './spans.js';
import type { SpanVisitor } from './spans.js';
import { TableWriter } from './table-writer.js';
import { phrasePrint } from './table.js';
import type { PhraseTable } from './table.js';

const {
  BACKWARD,
  BACKWARD_LEXICAL,
  Candidates,
  FIRST,
  FORWARD,
  FORWARD_LEXICAL,
  LAST_WORD,
  ORIENTED,
  PHRASE,
  ROW,
  SEEN,
} = columns;

/** The translations that are kept for a source phrase. */
const MOST_TRANSLATIONS = 30;
/** In a corpus of more source words than this, a pair that is seen once is kept only if its source is short. */
const [LARGE_CORPUS, SHORT_PHRASE] = [5_000_000, 3];

export function extractPhrases(bitext: Bitext, longest: number, progress?: Progress): PhraseTable {
  const extractor = new Extractor(bitext, longest);
  for (const level of ngramLevels(bitext.source, longest)) {
    const phrases = level.starts.length - 1;
    for (let id = 0; id < phrases; id++) {
      if (id % 4096 === 0) progress?.(level.length - 1 + id / phrases, longest);
      extractor.gather(level, id);
    }
  }
  return {
    ...extractor.writer.finish(estimateDiscounts(extractor.seen)),
    targetText: bitext.target.words,
    sourceVocabulary: bitext.source.vocabulary.toBytes(),
    targetVocabulary: bitext.target.vocabulary.toBytes(),
    longest: Uint8Array.of(longest),
  };
}

class Extractor {
  readonly writer = new TableWriter();
  /** How many pairs were seen once, twice and so on. */
  readonly seen = new Float64Array(6);
  /** Target phrases are numbered by length, and then as their level numbers them. */
  private readonly targetIds: Int32Array[] = [];
  private readonly offsets = [0];
  /** How many occurrences of pairs each target phrase is in. */
  private readonly targetCounts: Int32Array;
  private readonly prior: OrientationPrior;
  private readonly candidates: columns.Candidates;
  private readonly sourceWeights: Float32Array;
  private readonly targetWeights: Float32Array;
  /** The source span in hand. */
  private start = 0;
  private end = 0;

  constructor(
    private readonly bitext: Bitext,
    private readonly longest: number,
  ) {
    for (const { length, ids, starts } of ngramLevels(bitext.target, longest)) {
      this.targetIds.push(ids);
      this.offsets.push(this.offsets[length - 1] + starts.length - 1);
    }
    [this.sourceWeights, this.targetWeights] = lexicalWeights(bitext);
    this.targetCounts = new Int32Array(this.offsets[longest]);
    this.candidates = new Candidates(this.offsets[longest]);
    this.prior = new OrientationPrior(bitext);
    const { words } = bitext.source;
    for (this.start = 0; this.start < words.length; this.start++) {
      for (
        this.end = this.start + 1;
        this.end - this.start <= longest && words[this.end - 1] >= FIRST_WORD;
        this.end++
      ) {
        eachTargetSpan(bitext, this.start, this.end, longest, this.survey);
      }
    }
    this.prior.finish();
  }

  /** Collects the translations of one source phrase, and writes the best. */
  gather({ length, positions, starts }: Level, id: number): void {
    const { bitext, candidates } = this;
    const fewest = length > SHORT_PHRASE && bitext.source.words.length > LARGE_CORPUS ? 2 : 1;
    if (starts[id + 1] - starts[id] < fewest) return;
    candidates.clear();
    for (let at = starts[id]; at < starts[id + 1]; at++) {
      this.end = (this.start = positions[at]) + length;
      eachTargetSpan(bitext, this.start, this.end, this.longest, this.collect);
    }
    // A known word that is never a phrase by itself would pass through untranslated, so it gets the words it links to.
    if (length === 1 && id >= FIRST_WORD && candidates.size === 0) {
      for (let at = starts[id]; at < starts[id + 1]; at++) {
        this.end = (this.start = positions[at]) + 1;
        const linked = bitext.source.high[this.start];
        if (linked >= 0) this.collect(linked, linked, DISCONTINUOUS, DISCONTINUOUS);
      }
    }
    this.writeBest(fewest);
  }

  private targetId(first: number, last: number): number {
    return this.offsets[last - first] + this.targetIds[last - first][first];
  }

  private readonly survey: SpanVisitor = (first, last, previous, next) => {
    this.targetCounts[this.targetId(first, last)]++;
    this.prior.add(this.start, this.end, first, PREVIOUS + previous);
    this.prior.add(this.start, this.end, last, NEXT + next);
  };

  /** Where a pair's occurrences differ in their links, it gets the highest lexical weights. */
  private readonly collect: SpanVisitor = (first, last, previous, next) => {
    const at = this.candidates.add(this.targetId(first, last), first, last, previous, next);
    const { rows } = this.candidates;
    rows[at + FORWARD_LEXICAL] = Math.max(rows[at + FORWARD_LEXICAL], sum(this.targetWeights, first, last + 1));
    rows[at + BACKWARD_LEXICAL] = Math.max(rows[at + BACKWARD_LEXICAL], sum(this.sourceWeights, this.start, this.end));
  };

  private writeBest(fewest: number): void {
    const { rows, size, total } = this.candidates;
    const kept: number[] = [];
    for (let at = 0; at < size * ROW; at += ROW) {
      const count = rows[at + SEEN];
      this.seen[Math.min(count, 5)]++;
      if (count < fewest) continue;
      rows[at + FORWARD] = Math.log(count / total);
      rows[at + BACKWARD] = Math.log(count / Math.max(count, this.targetCounts[rows[at + PHRASE]]));
      kept.push(at);
    }
    if (kept.length > MOST_TRANSLATIONS) {
      const merit = (at: number): number => rows[at + FORWARD] + 0.1 * rows[at + FORWARD_LEXICAL];
      kept.sort((a, b) => merit(b) - merit(a)).length = MOST_TRANSLATIONS;
    }
    for (const at of kept) {
      const [first, last] = [rows[at + FIRST], rows[at + LAST_WORD]];
      this.prior.smooth(rows, at + ORIENTED, this.start, this.end, first, last);
      this.writer.add(first, last + 1 - first, rows[at + SEEN], rows, at);
    }
    if (kept.length > 0) this.writer.endPhrase(phrasePrint(this.bitext.source.words, this.start, this.end));
  }
}

function sum(values: Float32Array, from: number, to: number): number {
  let total = 0;
  for (let i = from; i < to; i++) total += values[i];
  return total;
}
