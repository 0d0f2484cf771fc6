import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { resampleSums } from '../../mt/metrics/bootstrap.js';
import { compareStatistics, compareSystems } from '../../mt/metrics/compare.js';
import { METRICS } from '../../mt/metrics/metrics.js';
import { scoreCorpus } from '../../mt/metrics/score.js';
import { Random } from '../../mt/random.js';

/** TER's statistics for sentences of 100 words, so that the score is the mean of the edits. */
const output = (edits: number[]) => ({ ter: edits.map((count) => [count, 100]) });
const noise = (size: number, random: Random) => Array.from({ length: size }, () => random.below(51));
const difference = (baseline: number[][], system: number[][]) =>
  compareStatistics([baseline.map(output), system.map(output)], { baseline: 0, resamples: 399 })[1].ter?.difference;

test('every table is summed exactly, over the same draws, however many resamples share a pass', async () => {
  const value = fc.constantFrom(1, 300, 2 ** 20, 2 ** 40, 0.25);
  const counts = fc.array(fc.nat(3), { minLength: 1, maxLength: 12 });
  const property = fc.property(counts, value, fc.integer({ min: 1, max: 30 }), (column, unit, resamples) => {
    const identity = column.map((_, i) => column.map((_, j) => Number(i === j)));
    const [weights] = resampleSums([identity], resamples, 1);
    const [sums] = resampleSums([column.map((count) => [count * unit, unit])], resamples, 1);
    const dot = (drawn: number[]) => drawn.reduce((sum, weight, i) => sum + weight * column[i] * unit, 0);
    expect(sums).toHaveLength(resamples);
    expect(sums).toEqual(weights.map((drawn) => [dot(drawn), column.length * unit]));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("the interval of a mean is the normal theory's", () => {
  const [{ ter }] = compareStatistics([[output(Array.from({ length: 900 }, (_, i) => (i < 450 ? 0 : 60)))]], {
    resamples: 10_000,
  });
  // The standard error is 30 / √900.
  expect(ter?.low).toBeCloseTo(30 - 1.96, 0.7);
  expect(ter?.high).toBeCloseTo(30 + 1.96, 0.7);
});

test('about one pair of equally good systems in twenty is significant, exactly when its interval leaves out 0', () => {
  const random = new Random(1);
  const trials = Array.from({ length: 600 }, () => difference([noise(100, random)], [noise(100, random)])!);
  const share = trials.filter(({ significant }) => significant).length / trials.length;
  expect(share).toBeGreaterThan(0.025);
  expect(share).toBeLessThan(0.08);
  for (const { low, high, significant } of trials) expect(significant).toBe(low > 0 || high < 0);
});

test('pairing finds a steady gain that is far smaller than the intervals', () => {
  const edits = noise(50, new Random(1));
  expect(difference([edits.map((count) => count + 1)], [edits])).toMatchObject({
    value: expect.closeTo(-1),
    high: expect.closeTo(-1),
    p: 2 / 400,
    significant: true,
  });
});

test('a system does not differ from itself', () => {
  const seeds = [1, 2].map((seed) => noise(50, new Random(seed)));
  expect(difference(seeds, seeds)).toEqual({ value: 0, low: 0, high: 0, p: 1, significant: false });
});

test.each([
  [1, 1],
  [5, 1 / 16],
  [6, 1 / 32],
])('winning all of %i sentences has p = %f', (size, p) => {
  expect(difference([Array(size).fill(9)], [Array(size).fill(1)])).toMatchObject({ p, significant: size > 5 });
});

test('a gain that rests on one lucky seed is not significant, and one that every seed has is', () => {
  const edits = noise(200, new Random(1));
  const seeds = (...extra: number[]) => extra.map((more) => edits.map((count) => count + more));
  expect(difference(seeds(6, 6, 6), seeds(0, 7, 7))).toMatchObject({
    value: expect.closeTo(-4 / 3),
    significant: false,
  });
  expect(difference(seeds(6, 6, 6), seeds(4, 5, 5))).toMatchObject({
    value: expect.closeTo(-4 / 3),
    significant: true,
  });
});

const references = [Array.from({ length: 40 }, (_, i) => `वह आज ${i} बजे घर गया।`)];
const system = (every: number) => references[0].map((line, i) => (i % every ? line : 'वह कल शहर गया।'));

test('a score is the mean over seeds, with their sample standard deviation', () => {
  const [single, double] = compareSystems([[system(2)], [system(3), system(5)]], references, { baseline: 1 });
  for (const metric of METRICS) {
    const [a, b] = [3, 5].map((every) => scoreCorpus(system(every), references)[metric]);
    const spread = expect.closeTo(Math.abs(a - b) / Math.SQRT2, 10);
    expect(double[metric]).toMatchObject({ score: (a + b) / 2, seeds: [a, b], spread });
    expect(double[metric]).not.toHaveProperty('difference');
    expect(single[metric]).not.toHaveProperty('spread');
  }
});

test('an interval depends on the seed, and not on the other systems or metrics', () => {
  const seeds = [system(3), system(4)];
  const [alone] = compareSystems([seeds], references, { metrics: ['chrf'] });
  expect(alone).toEqual({ chrf: compareSystems([[system(2)], seeds], references)[1].chrf });
  expect(alone).not.toEqual(compareSystems([seeds], references, { metrics: ['chrf'], seed: 1 })[0]);
});

test('a baseline that is not among the systems is refused', () => {
  expect(() => compareSystems([[system(2)]], references, { baseline: -1 })).toThrow('no system -1');
});
