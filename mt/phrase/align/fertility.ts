import type { Text } from '../text.js';
import { FIRST_WORD } from '../vocabulary.js';

/** Fertilities from 7 up are counted as one. */
const LEVELS = 8;
/** How many observations the fertilities of all words count for, in those of one word. */
const SHARED_WEIGHT = 8;
/** The odds of one more link, for a word that has the most. */
const FULL = 0.001;

/** How many target words link to a source word. */
export class Fertility {
  /** For each source position, how much likelier one more link makes its fertility. 1 until they are estimated. */
  readonly odds: Float32Array;
  private readonly linked: Uint16Array;
  /** By word and fertility. */
  private readonly ratios: Float32Array;

  constructor(
    private readonly source: Text,
    private readonly target: Text,
  ) {
    this.odds = new Float32Array(source.words.length).fill(1);
    this.linked = new Uint16Array(source.words.length);
    this.ratios = new Float32Array(source.vocabularySize * LEVELS);
  }

  estimate(links: Uint16Array): void {
    const { source, target, linked, ratios } = this;
    linked.fill(0);
    for (let s = 0; s + 1 < target.starts.length; s++) {
      for (let p = target.starts[s] + 1; p < target.starts[s + 1] - 1; p++) linked[source.starts[s] + links[p]]++;
    }
    ratios.fill(0);
    for (let p = 0; p < linked.length; p++) ratios[this.cell(p)]++;
    const all = new Float64Array(LEVELS).fill(0.5);
    for (let at = FIRST_WORD * LEVELS; at < ratios.length; at++) all[at % LEVELS] += ratios[at];
    const scale = SHARED_WEIGHT / all.reduce((total, count) => total + count);
    for (let at = 0; at < ratios.length; at++) {
      const level = at % LEVELS;
      const last = level === LEVELS - 1;
      ratios[at] = last ? FULL : (ratios[at + 1] + scale * all[level + 1]) / (ratios[at] + scale * all[level]);
    }
    for (let p = 0; p < linked.length; p++) this.change(p, 0);
  }

  change(position: number, links: number): void {
    this.linked[position] += links;
    this.odds[position] = this.ratios[this.cell(position)];
  }

  private cell(position: number): number {
    return this.source.words[position] * LEVELS + Math.min(this.linked[position], LEVELS - 1);
  }
}
