import { expect, test } from 'vitest';
import { sentenceBleuStatistics } from '../../mt/metrics/bleu.js';
import { dot, FEATURES } from '../../mt/phrase/features.js';
import { ROW } from '../../mt/phrase/tuning/candidates.js';
import { batchMira, bleuOf } from '../../mt/phrase/tuning/mira.js';
import { Random } from '../../mt/random.js';

// Feature 0 tells how many words are right, feature 1 how many are wrong, and the rest are noise.
const random = new Random(1);
const reference = Array.from({ length: 20 }, (_, i) => i);
const lists = Array.from({ length: 100 }, () =>
  Float32Array.from(
    Array.from({ length: 20 }, () => {
      const right = 5 + random.below(16);
      const features = Array.from({ length: FEATURES }, () => 4 * random.next());
      features[0] += right;
      features[1] -= right;
      return [
        ...features,
        ...sentenceBleuStatistics(
          reference.map((word) => (word < right ? word : 99)),
          [reference],
        ),
      ];
    }).flat(),
  ),
);
const initial = Float64Array.from({ length: FEATURES }, (_, i) => (i < 2 ? 0 : 0.5));
const active = Array.from(initial, (_, i) => i !== 2);

const bleuWith = (weights: Float64Array) =>
  bleuOf(lists, (rows) => {
    const scores = Array.from({ length: rows.length / ROW }, (_, i) => dot(weights, rows, i * ROW));
    return scores.indexOf(Math.max(...scores)) * ROW;
  });

test('MIRA finds the features that tell good from bad, and leaves a switched-off one alone', () => {
  const tuned = batchMira(lists, initial, active, 1);
  expect(bleuWith(initial)).toBeLessThan(70);
  expect(bleuWith(tuned)).toBeGreaterThan(90);
  expect([Math.sign(tuned[0]), Math.sign(tuned[1]), tuned[2]]).toEqual([1, -1, 0.5]);
});

test('the seed alone decides the result', () => {
  expect(batchMira(lists, initial, active, 1)).toEqual(batchMira(lists, initial, active, 1));
  expect(batchMira(lists, initial, active, 2)).not.toEqual(batchMira(lists, initial, active, 1));
});
