import { DISCONTINUOUS, MONOTONE, SWAP } from '../orientation.js';
import { FIRST_WORD } from '../vocabulary.js';
import { UNLINKED } from './bitext.js';
import type { Bitext } from './bitext.js';

/** One occurrence of a phrase pair, whose source span the caller knows. `last` is inclusive. */
export type SpanVisitor = (first: number, last: number, previous: number, next: number) => void;

/**
 * Visits each target span of at most `longest` words that forms a phrase pair with the source span: the two hold a
 * link, and neither has a link out of the other.
 */
export function eachTargetSpan(bitext: Bitext, start: number, end: number, longest: number, visit: SpanVisitor): void {
  const { source, target } = bitext;
  if (source.words[start] < FIRST_WORD || source.words[end - 1] < FIRST_WORD) return;
  let low = UNLINKED;
  let high = -1;
  for (let p = start; p < end; p++) {
    low = Math.min(low, source.low[p]);
    high = Math.max(high, source.high[p]);
  }
  if (high < 0 || high - low >= longest) return;
  for (let q = low; q <= high; q++) if (target.low[q] < start || target.high[q] >= end) return;
  let before = low - 1;
  let after = high + 1;
  while (target.high[before] < 0) before--;
  while (target.high[after] < 0) after++;
  const previous = orientation(bitext, start, end, before, true);
  const next = orientation(bitext, start, end, after, false);
  for (let first = low; first > before && high - first < longest; first--) {
    for (let last = high; last < after && last - first < longest; last++) visit(first, last, previous, next);
  }
}

/** Against the nearest linked target word on one side. The source words in between must go to that side too. */
function orientation(
  { source, target }: Bitext,
  start: number,
  end: number,
  neighbour: number,
  earlier: boolean,
): number {
  const toTheLeft = target.high[neighbour] < start;
  if (!toTheLeft && target.low[neighbour] < end) return DISCONTINUOUS;
  const to = toTheLeft ? start : target.low[neighbour];
  for (let p = toTheLeft ? target.high[neighbour] + 1 : end; p < to; p++) {
    if (earlier ? source.high[p] > neighbour : source.low[p] < neighbour) return DISCONTINUOUS;
  }
  return toTheLeft === earlier ? MONOTONE : SWAP;
}
