// Batch MIRA (Cherry and Foster, 2012). For each sentence, weights move from a candidate that scores high and
// translates badly towards one that scores high and translates well.
import { computeBleu } from '../../metrics/bleu.js';
import { sumStatistics } from '../../metrics/statistics.js';
import { Random } from '../../random.js';
import { dot, FEATURES } from '../features.js';
import { ROW, STATISTICS } from './candidates.js';

const EPOCHS = 20;
/** The largest step. */
const CAUTION = 0.005;
/** A sentence is judged against a background of those before it, which fades at this rate. */
const DECAY = 0.999;

/** The corpus BLEU of one row from each list. */
export function bleuOf(lists: Float32Array[], choose: (rows: Float32Array) => number): number {
  const chosen = lists.map((rows) => [rows, choose(rows)] as const);
  return computeBleu(sumStatistics(chosen.map(([rows, at]) => [...rows.subarray(at + FEATURES, at + ROW)]))).bleu;
}

/** `lists` has each sentence's rows. Returns the mean weights after the epoch whose choices have the highest BLEU. */
export function batchMira(lists: Float32Array[], initial: Float64Array, active: boolean[], seed: number): Float64Array {
  const random = new Random(seed);
  const [weights, sum] = [initial.slice(), new Float64Array(FEATURES)];
  const background = sumStatistics(lists.map((rows) => [...rows.subarray(FEATURES, ROW)]));
  let best = { weights: initial, bleu: -1 };
  for (let epoch = 1; epoch <= EPOCHS; epoch++) {
    for (const rows of random.shuffle([...lists])) {
      const { hope, fear, favourite, loss } = hopeAndFear(rows, weights, gainsAround(background));
      const step = weights.map((_, i) => (active[i] ? rows[hope + i] - rows[fear + i] : 0));
      const size = Math.min(CAUTION, loss / dot(step, step));
      if (size > 0) step.forEach((change, i) => (weights[i] += size * change));
      weights.forEach((weight, i) => (sum[i] += weight));
      background.forEach((value, i) => (background[i] = DECAY * value + rows[favourite + FEATURES + i]));
    }
    if (epoch % 2 !== 0) continue;
    const mean = sum.map((total) => total / (epoch * lists.length));
    const bleu = bleuOf(lists, (rows) => hopeAndFear(rows, mean, new Float64Array(0)).favourite);
    if (bleu > best.bleu) best = { weights: mean, bleu };
  }
  return best.weights;
}

/** What one more of each statistic adds to BLEU, in words. The background is so large that this is nearly linear. */
function gainsAround(background: number[]): Float64Array {
  const { bleu, referenceLength } = computeBleu(background);
  return Float64Array.from({ length: STATISTICS }, (_, i) => {
    return ((computeBleu(background.with(i, background[i] + 1)).bleu - bleu) / 100) * referenceLength;
  });
}

/** The rows with the highest score plus gain, score minus gain, and score; and by how much the first two are misjudged. */
function hopeAndFear(
  rows: Float32Array,
  weights: Float64Array,
  gains: Float64Array,
): Record<'hope' | 'fear' | 'favourite' | 'loss', number> {
  let [hope, fear, favourite] = [0, 0, 0];
  let [mostHope, mostFear, mostScore] = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < rows.length; at += ROW) {
    const score = dot(weights, rows, at);
    const gain = dot(gains, rows, at + FEATURES);
    if (score + gain > mostHope) [mostHope, hope] = [score + gain, at];
    if (score - gain > mostFear) [mostFear, fear] = [score - gain, at];
    if (score > mostScore) [mostScore, favourite] = [score, at];
  }
  const loss = mostFear - dot(weights, rows, hope) + dot(gains, rows, hope + FEATURES);
  return { hope, fear, favourite, loss };
}
