import { concordance } from '../text.js';
import type { Bitext, Side } from './bitext.js';

/**
 * For each word of the corpus, the log of its mean probability given the words that it links to (Koehn, Och and Marcu,
 * 2003). A phrase pair holds all links of its words, so its lexical weight is the sum of these.
 */
export function lexicalWeights({ source, target, links, linkStarts }: Bitext): [Float32Array, Float32Array] {
  const [ofSource, ofTarget] = [new Tally(source), new Tally(target)];
  for (let p = 0; p < source.words.length; p++) {
    for (let at = linkStarts[p]; at < linkStarts[p + 1]; at++) {
      ofSource.link(p);
      ofTarget.link(links[at]);
    }
  }
  const { positions, starts } = concordance(source);
  const together = new Int32Array(target.vocabularySize);
  function eachLink(word: number, visit: (p: number, q: number) => void): void {
    for (let i = starts[word]; i < starts[word + 1]; i++) {
      for (let p = positions[i], at = linkStarts[p]; at < linkStarts[p + 1]; at++) visit(p, links[at]);
    }
  }
  for (let word = 0; word < source.vocabularySize; word++) {
    eachLink(word, (_, q) => together[target.words[q]]++);
    eachLink(word, (p, q) => {
      ofSource.sums[p] += together[target.words[q]] / ofTarget.totals[target.words[q]];
      ofTarget.sums[q] += together[target.words[q]] / ofSource.totals[word];
    });
    eachLink(word, (_, q) => (together[target.words[q]] = 0));
  }
  return [ofSource.logMeans(), ofTarget.logMeans()];
}

/** A word with no link counts as linked to an empty word. */
class Tally {
  /** By word. */
  readonly totals: Int32Array;
  private readonly unlinked: Int32Array;
  /** By position. */
  readonly sums: Float32Array;
  private readonly links: Uint16Array;

  constructor(private readonly side: Side) {
    this.unlinked = new Int32Array(side.vocabularySize);
    side.high.forEach((high, p) => high < 0 && this.unlinked[side.words[p]]++);
    this.totals = this.unlinked.slice();
    this.sums = new Float32Array(side.words.length);
    this.links = new Uint16Array(side.words.length);
  }

  link(position: number): void {
    this.totals[this.side.words[position]]++;
    this.links[position]++;
  }

  logMeans(): Float32Array {
    const { sums, links, unlinked, side } = this;
    const empty = unlinked.reduce((total, count) => total + count);
    return sums.map((sum, p) => Math.log(links[p] > 0 ? sum / links[p] : unlinked[side.words[p]] / empty));
  }
}
