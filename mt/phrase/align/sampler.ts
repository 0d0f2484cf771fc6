// A Gibbs sampler for a Bayesian alignment model with sparse lexical priors, jumps and fertility (Östling and
// Tiedemann, 2016). Each target word links to one source word, or to none.
//
// It visits all occurrences of one target word together. The counts of that word against every source word then fit
// one dense array, so there is no table of word pairs: memory is linear in the text, and no step hashes.
import { Random } from '../../random.js';
import { concordance } from '../text.js';
import type { Text } from '../text.js';
import { BEGIN, END, FIRST_WORD } from '../vocabulary.js';
import { Fertility } from './fertility.js';
import { Jumps } from './jumps.js';

const LEXICAL_PRIOR = 0.001;
const NULL_PRIOR = 0.2;
const LOOK_AHEAD = 32;

/** Each model adds to the one before: word translation alone, then jumps, then fertility. */
export type Model = 'lexical' | 'jumps' | 'fertility';

export class Sampler {
  /** For each target position, its source word's offset from BEGIN: 0 for none. An END links to its source's END. */
  readonly links: Uint16Array;
  private readonly random: Random;
  private readonly jumps: Jumps;
  private readonly fertility: Fertility;
  /** The target positions by word. For each: where its source sentence starts, and the word that it links to. */
  private readonly occurrences: { positions: Int32Array; starts: Int32Array };
  private readonly sourceStarts: Int32Array;
  private readonly linkedWords: Int32Array;
  /** By source word, where BEGIN stands for none: its links in all, and those from the target word in hand. */
  private readonly totals: Float64Array;
  private readonly counts: Float64Array;
  /** The probability of the target word in hand, given each source word. */
  private readonly lexical: Float64Array;
  private readonly cumulative: Float64Array;

  constructor(
    private readonly source: Text,
    private readonly target: Text,
    seed: number,
  ) {
    this.random = new Random(seed);
    this.links = new Uint16Array(target.words.length);
    this.occurrences = concordance(target);
    this.jumps = new Jumps(source, target, this.occurrences.starts);
    this.fertility = new Fertility(source, target);
    this.cumulative = new Float64Array(this.jumps.reach + 1);
    this.totals = new Float64Array(source.vocabularySize);
    this.counts = new Float64Array(source.vocabularySize);
    this.lexical = new Float64Array(source.vocabularySize);
    const startAt = new Int32Array(target.words.length);
    for (let s = 0; s + 1 < target.starts.length; s++) {
      const [start, end] = [source.starts[s], source.starts[s + 1] - 1];
      const last = target.starts[s + 1] - 1;
      startAt.fill(start, target.starts[s], last);
      for (let p = target.starts[s] + 1; p < last; p++) {
        this.links[p] = this.random.below(end - start);
        this.totals[source.words[start + this.links[p]]]++;
      }
      this.links[last] = end - start;
    }
    this.sourceStarts = this.occurrences.positions.map((p) => startAt[p]);
    this.linkedWords = this.occurrences.positions.map((p) => source.words[startAt[p] + this.links[p]]);
    for (let word = 0; word < source.vocabularySize; word++) this.count(word, 0, 0);
  }

  /** Draws every link anew. Jump and fertility probabilities are those of the links as the sweep begins. */
  sweep(model: Model): void {
    if (model !== 'lexical') this.jumps.estimate(this.links);
    if (model === 'fertility') this.fertility.estimate(this.links);
    const { starts } = this.occurrences;
    for (let word = FIRST_WORD; word < this.target.vocabularySize; word++) {
      this.tally(starts[word], starts[word + 1], 1);
      for (let at = starts[word]; at < starts[word + 1]; at++) {
        if (at % LOOK_AHEAD === 0) this.touch(at);
        this.draw(at, model === 'fertility');
      }
      this.tally(starts[word], starts[word + 1], -1);
    }
  }

  /** Occurrences lie all over the corpus. Read together, their cache misses overlap; the sum only keeps the reads alive. */
  private touch(from: number): void {
    const { links, sourceStarts } = this;
    const { positions } = this.occurrences;
    const [words, targetWords, odds] = [this.source.words, this.target.words, this.fertility.odds];
    let sum = 0;
    for (let at = from, to = Math.min(from + LOOK_AHEAD, positions.length); at < to; at++) {
      const start = sourceStarts[at];
      const middle = Math.min(start + 16, words.length - 1);
      const end = Math.min(start + 32, words.length - 1);
      sum += links[positions[at]] + targetWords[positions[at]] + words[start] + words[middle] + words[end];
      sum += odds[start] + odds[middle] + odds[end];
    }
    this.cumulative[0] = sum;
  }

  private tally(from: number, to: number, change: number): void {
    for (let at = from; at < to; at++) this.count(this.linkedWords[at], change, 0);
  }

  private count(word: number, change: number, totalChange: number): void {
    const total = (this.totals[word] += totalChange) + LEXICAL_PRIOR * this.target.vocabularySize;
    this.lexical[word] = ((this.counts[word] += change) + LEXICAL_PRIOR) / total;
  }

  private draw(at: number, fertile: boolean): void {
    const { links, lexical, cumulative, jumps, fertility } = this;
    const { words } = this.source;
    const targetWords = this.target.words;
    const p = this.occurrences.positions[at];
    const start = this.sourceStarts[at];
    this.count(this.linkedWords[at], -1, -1);
    if (fertile) fertility.change(start + links[p], -1);

    let before = p - 1;
    let after = p + 1;
    while (links[before] === 0 && targetWords[before] !== BEGIN) before--;
    while (links[after] === 0) after++;
    const { probabilities } = jumps;
    const { odds } = fertility;
    const into = jumps.row(targetWords[p]) - links[before];
    const onward = jumps.row(targetWords[after]) + links[after];
    let total = (cumulative[0] = NULL_PRIOR * lexical[BEGIN] * probabilities[onward - links[before]]);
    for (let i = 1, word; (word = words[start + i]) !== END; i++) {
      total += lexical[word] * odds[start + i] * (probabilities[into + i] * probabilities[onward - i]);
      cumulative[i] = total;
    }
    const drawn = this.random.next() * total;
    let link = 0;
    while (cumulative[link] < drawn) link++;

    links[p] = link;
    this.count((this.linkedWords[at] = words[start + link]), 1, 1);
    if (fertile) fertility.change(start + link, 1);
  }
}
