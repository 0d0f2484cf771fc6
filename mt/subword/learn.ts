import type { Merge } from './codes.js';
import { Heap } from './heap.js';
import { PairIndex } from './pair-index.js';
import type { Pair } from './pair-index.js';

/** A pair seen once says nothing about other text. */
const MIN_COUNT = 2;

/** A longer string is no word, and merging it piece by piece would make codes of quadratic size. */
const MAX_WORD_LENGTH = 1000;

/** A pair with its count when it was queued, which is never below its count now. */
interface Candidate {
  pair: Pair;
  count: number;
}

/** Learns the merges that subword-nmt learns. There are fewer than asked for when no pair is left that occurs twice. */
export function learnBpe(counts: Map<string, number>, merges: number): Merge[] {
  const index = new PairIndex([...counts].filter(([word]) => word.length <= MAX_WORD_LENGTH));
  const { texts } = index.symbols;
  // As in subword-nmt, a tie goes to the pair that sorts last.
  const queue = new Heap<Candidate>(
    (a, b) =>
      (a.count - b.count ||
        compare(texts[a.pair.left], texts[b.pair.left]) ||
        compare(texts[a.pair.right], texts[b.pair.right])) > 0,
  );
  const enqueue = (pair: Pair): void => {
    if (pair.count >= MIN_COUNT) queue.push({ pair, count: pair.count });
  };

  const learned: Merge[] = [];
  index.takeNewPairs().forEach(enqueue);
  for (let best = queue.pop(); best && learned.length < merges; best = queue.pop()) {
    const { pair, count } = best;
    if (count !== pair.count) {
      enqueue(pair);
      continue;
    }
    learned.push([texts[pair.left], texts[pair.right]]);
    index.merge(pair);
    index.takeNewPairs().forEach(enqueue);
  }
  return learned;
}

/** By code point. JavaScript's own order, by UTF-16 unit, differs for emoji. */
function compare(a: string, b: string): number {
  for (let i = 0; i < a.length && i < b.length; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return (a.codePointAt(i) ?? 0) - (b.codePointAt(i) ?? 0);
  }
  return a.length - b.length;
}
