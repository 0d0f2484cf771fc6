import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLines } from '../../mt/io/lines.js';
import { computeBleu, corpusBleu, sentenceBleuStatistics } from '../../mt/metrics/bleu.js';
import { METRICS, scoreSentences, scoreSubset, sentenceStatistics } from '../../mt/metrics/metrics.js';
import { NgramCounts } from '../../mt/metrics/ngrams.js';
import { scoringSchema } from '../../mt/metrics/options.js';
import { scoreCorpus } from '../../mt/metrics/score.js';
import { dataPath, testOnData } from '../support/index.js';

testOnData("every score and signature is sacreBLEU's", async () => {
  const cases = JSON.parse((await readLines(dataPath('expected/sacrebleu.json'))).join('\n'));
  expect(cases.length).toBeGreaterThan(0);
  const read = (path: string) => readLines(dataPath(path));
  const settings = (signature: string) => signature.replace(/\|version:.*/, '');
  for (const { hypothesis, references, tokenize, lowercase, ...expected } of cases) {
    const wanted = await Promise.all<string[]>(references.map(read));
    const scores = scoreCorpus(await read(hypothesis), wanted, { tokenize, lowercase });
    for (const metric of METRICS.filter((name) => name in expected)) {
      expect(scores[metric], `${metric} of ${hypothesis} with ${tokenize}`).toBeCloseTo(expected[metric], 4);
    }
    expect(settings(scores.signature)).toBe(settings(expected.signature));
  }
});

test('BLEU is the geometric mean of clipped precisions, times the brevity penalty', () => {
  const scores = scoreCorpus(['the the cat sat on it'], [['the cat sat on a red mat']]);
  expect(scores.precisions).toEqual([400 / 6, 300 / 5, 200 / 4, 100 / 3]);
  expect(scores.bleu).toBeCloseTo(100 * Math.exp(1 - 7 / 6) * (1 / 15) ** 0.25, 10);
});

test('each order without a match gets half the credit of the last', () => {
  expect(scoreCorpus(['a b x c'], [['a b y c']]).precisions).toEqual([75, 100 / 3, 50 / 2, 25]);
});

test('of two references equally close in length, the shorter counts', () => {
  expect(scoreCorpus(['a b c d'], [['a b c d e'], ['a b c']]).referenceLength).toBe(3);
});

test('BLEU is counted on word ids too, and computed from fractional sums', () => {
  const statistics = sentenceBleuStatistics([7, 7, 1, 2, 3, 4], [Int32Array.of(7, 1, 2, 3, 5, 6, 8)]);
  expect(statistics).toEqual([7, 6, 5, 4, 3, 4, 3, 2, 1]);
  expect(computeBleu(statistics.map((count) => count / 10)).bleu).toBeCloseTo(computeBleu(statistics).bleu, 10);
});

test('a subset scores as it would alone, in whichever batch it was counted', () => {
  const hypotheses = Array.from({ length: 2100 }, (_, i) => `a b c ${i % 7} d ${i % 3}`);
  const references = [5, 4].map((step) => hypotheses.map((_, i) => `a b c ${i % step} d e`));
  const indices = [2099, 3, 1023, 1024];
  const pick = (lines: string[]) => indices.map((i) => lines[i]);
  const alone = scoreCorpus(pick(hypotheses), references.map(pick));
  for (const metric of METRICS) {
    const statistics = sentenceStatistics(hypotheses, references, { metrics: [metric] });
    expect(Object.keys(statistics)).toEqual([metric]);
    expect(scoreSubset(statistics, metric, indices)).toBe(alone[metric]);
  }
});

test("one sentence's BLEU leaves out the orders that it is too short for", () => {
  const statistics = sentenceStatistics(['a b', 'a x', ''], [['a b', 'a b', 'a b']]);
  expect(scoreSentences(statistics, 'bleu')).toEqual([100, 50, 0]);
  expect(scoreSentences(statistics, 'ter')).toEqual([0, 50, 100]);
});

test('chrF counts code points, skips spaces and weighs recall above precision', () => {
  // Unigrams: 2 of 2 and 2 of 3. Bigrams: 1 of 1 and 1 of 2. The hypothesis has no trigram.
  const recall = (2 / 3 + 1 / 2) / 2;
  expect(scoreCorpus(['क 😀'], [['क😀ख']]).chrf).toBeCloseTo((100 * 5 * recall) / (4 + recall), 10);
});

test('chrF++ also sees words, with one mark split off', () => {
  expect(scoreCorpus(['yes , sir'], [['yes, sir']]).chrfPlusPlus).toBe(100);
  const joined = scoreCorpus(['any one'], [['anyone']]);
  expect(joined.chrf).toBe(100);
  expect(joined.chrfPlusPlus).toBeCloseTo(600 / 7, 10);
});

test.each([
  ['', 'a b c d'],
  ['a b c d', ''],
  ['', ''],
  ['w x y z', 'a b c d'],
])('%j against %j scores 0', (hypothesis, reference) => {
  expect(scoreCorpus([hypothesis], [[reference]])).toMatchObject({ bleu: 0, chrf: 0, chrfPlusPlus: 0 });
});

test('on Hindi the danda is split off, and the signature says how', () => {
  const [hypotheses, references] = [['वह कल घर गया ।'], [['वह कल घर गया।']]];
  expect(scoreCorpus(hypotheses, references)).toMatchObject({ bleu: 100, signature: expect.stringContaining('intl') });
  expect(corpusBleu(hypotheses, references)).toBe(100);
  expect(corpusBleu(hypotheses, references, { tokenize: '13a' })).toBeLessThan(50);
});

test('the names of object properties are ordinary words', () => {
  expect(scoreCorpus(['constructor __proto__ a b'], [['toString __proto__ a b']], { tokenize: 'none' })).toMatchObject({
    precisions: [75, 200 / 3, 50, 50],
  });
});

test('uneven or empty input is refused', () => {
  expect(() => corpusBleu(['a', 'b'], [['a']])).toThrow('2 hypotheses cannot be scored on 1');
  expect(() => corpusBleu([], [[]])).toThrow('nothing to score');
});

test("a recipe's scoring options are all optional, and checked", () => {
  expect(scoringSchema.parse({})).toEqual({});
  expect(scoringSchema.safeParse({ tokenize: 'moses' }).success).toBe(false);
});

test('a reused trie finds the matches that counting strings finds', async () => {
  const ngrams = (symbols: number[], n: number) => symbols.slice(n - 1).map((_, i) => symbols.slice(i, i + n).join());
  const count = (items: string[], item: string) => items.filter((other) => other === item).length;
  const sentence = fc.array(fc.constantFrom(0, 1, 2, 0x1f600), { maxLength: 60, size: 'max' });
  const counts = new NgramCounts(4);
  const property = fc.property(sentence, fc.array(sentence, { maxLength: 3 }), (hypothesis, references) => {
    const expected = [1, 2, 3, 4].map((n) => {
      const ours = ngrams(hypothesis, n);
      const theirs = references.map((reference) => ngrams(reference, n));
      const clipped = (ngram: string) =>
        Math.min(count(ours, ngram), Math.max(0, ...theirs.map((t) => count(t, ngram))));
      return [...new Set(ours)].reduce((sum, ngram) => sum + clipped(ngram), 0);
    });
    counts.load(hypothesis);
    expect(counts.clippedMatches(references)).toEqual(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
