// Where systems differ, after compare-mt (Neubig et al., 2019).
import { mean } from '../aggregate.js';
import { whole } from '../format.js';
import { scoreSubset } from '../metrics/metrics.js';
import type { SentenceStatistics } from '../metrics/metrics.js';
import type { Bucket } from './report.js';

const LENGTH_BUCKETS = 6;
const FREQUENCY_STARTS = [0, 1, 2, 5, 10, 100, 1000];

function rangeLabel(first: number, last: number): string {
  return whole(first) + (last === Infinity ? '+' : first === last ? '' : `–${whole(last)}`);
}

/** `systems` is by system, then seed. The buckets are as equal in size as sentences of one length allow. */
export function bleuByLength(lengths: number[], systems: SentenceStatistics[][]): Bucket[] {
  const sorted = lengths.toSorted((a, b) => a - b);
  const quantile = (i: number): number => sorted[Math.floor((i * sorted.length) / LENGTH_BUCKETS)];
  const starts = [...new Set(Array.from({ length: LENGTH_BUCKETS }, (_, i) => quantile(i)))];
  return starts.map((first, b) => {
    const last = b + 1 < starts.length ? starts[b + 1] - 1 : sorted[sorted.length - 1];
    const members = [...lengths.keys()].filter((i) => lengths[i] >= first && lengths[i] <= last);
    const scores = systems.map((seeds) => mean(seeds.map((output) => scoreSubset(output, 'bleu', members))));
    return { label: rangeLabel(first, last), size: members.length, scores };
  });
}

/**
 * The F-measure of the words of each frequency, from 0 to 100. A word is right as often as its sentence's reference
 * has it. `systems` is by system, then seed, then sentence.
 */
export function accuracyByFrequency(
  references: string[][],
  systems: string[][][][],
  frequencies: Map<string, number>,
): Bucket[] {
  function tally(sentences: string[][]): number[] {
    const counts = FREQUENCY_STARTS.map(() => 0);
    for (const word of sentences.flat()) {
      const frequency = frequencies.get(word) ?? 0;
      counts[FREQUENCY_STARTS.findLastIndex((start) => start <= frequency)]++;
    }
    return counts;
  }
  const wanted = tally(references);
  const measures = systems.map((seeds) =>
    seeds.map((output) => {
      const [written, right] = [tally(output), tally(output.map((words, i) => common(words, references[i])))];
      return wanted.map((size, b) => (200 * right[b]) / (written[b] + size));
    }),
  );
  return FREQUENCY_STARTS.map((first, b) => ({
    label: rangeLabel(first, (FREQUENCY_STARTS[b + 1] ?? Infinity) - 1),
    size: wanted[b],
    scores: measures.map((seeds) => mean(seeds.map((measure) => measure[b]))),
  })).filter(({ size }) => size > 0);
}

function common(words: string[], reference: string[]): string[] {
  const left = new Map<string, number>();
  for (const word of reference) left.set(word, (left.get(word) ?? 0) + 1);
  return words.filter((word) => {
    const count = left.get(word) ?? 0;
    left.set(word, count - 1);
    return count > 0;
  });
}
