import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Decoder } from '../../mt/phrase/decoder/decoder.js';
import { outputOf } from '../../mt/phrase/decoder/derivation.js';
import type { Step } from '../../mt/phrase/decoder/derivation.js';
import { addPairFeatures, orientationScore, VERBATIM, VERBATIM_COST } from '../../mt/phrase/decoder/options.js';
import { joinTables } from '../../mt/phrase/decoder/tables.js';
import type { Source, Tables } from '../../mt/phrase/decoder/tables.js';
import * as f from '../../mt/phrase/features.js';
import { LanguageModel } from '../../mt/phrase/lm/language-model.js';
import { firstPair, LAST, RECORD } from '../../mt/phrase/table/table.js';
import { Random } from '../../mt/random.js';
import { modelOf, pairOf, sentenceOf, tableOf } from './support.js';

const PAIRS = [
  'a b c | x z y | 0-0 1-2 2-1',
  'b a | y x | 0-0 1-1',
  'c a b | w y z | 0-2 1-0 2-1',
  'a c | z v x | 0-2 1-0',
  'b b | y | 0-0 1-0',
].map(pairOf);
const { tables, vocabularies } = joinTables(
  await tableOf(PAIRS, 3),
  modelOf(
    PAIRS.map(({ target }) => target),
    3,
  ).ngrams,
);
const model = new LanguageModel(tables.ngrams);
const sourceOf = (words: string[]): Source => ({
  words: words.map((word) => vocabularies.source.id(word)),
  copies: words.map((word) => vocabularies.languageModel.id(word)),
});
const range = (from: number, to: number) => Array.from({ length: Math.max(0, to - from) }, (_, i) => from + i);

function pairsOf({ table }: Tables, { words }: Source, start: number, end: number) {
  const first = firstPair(table, words, start, end);
  if (first < 0) return end === start + 1 ? [VERBATIM] : [];
  return range(first, first + 99).slice(
    0,
    range(first, first + 99).findIndex((pair) => table.records[pair * RECORD] >= LAST) + 1,
  );
}

/** Every way to translate, with no jump past the limit, nor a gap left further behind than that. */
function* derivations(source: Source, limit: number, steps: Step[] = []): Generator<Step[]> {
  const left = range(0, source.words.length).filter((i) => !steps.some(({ start, end }) => start <= i && i < end));
  if (left.length === 0) yield steps;
  for (const start of left.filter((i) => Math.abs(i - (steps.at(-1)?.end ?? 0)) <= limit)) {
    for (let end = start + 1; left.includes(end - 1) && (start === left[0] || end - left[0] <= limit); end++) {
      for (const pair of pairsOf(tables, source, start, end))
        yield* derivations(source, limit, [...steps, { start, end, pair }]);
    }
  }
}

/** The model's definition, with sets in the place of bits. */
function featuresByDefinition(source: Source, steps: Step[]) {
  const features = new Float64Array(f.FEATURES);
  const covered = new Set<number>();
  const length = source.words.length;
  const all = [{ start: -1, end: 0, pair: NaN }, ...steps, { start: length, end: length + 1, pair: NaN }];
  all.slice(1).forEach((step, i) => {
    const last = all[i];
    const rightwards = step.start >= last.end;
    const between = rightwards ? range(last.end, step.start) : range(step.end, last.start);
    const orientation = (done: boolean) => (between.every((p) => covered.has(p) === done) ? +!rightwards : 2);
    const add = (pair: number, slot: number) =>
      (features[f.ORIENTATION + slot] += orientationScore(tables, pair, slot));
    features[f.DISTANCE] += Math.abs(step.start - last.end);
    if (i > 0) add(last.pair, 3 + orientation(false));
    if (i === steps.length) return;
    add(step.pair, orientation(true));
    addPairFeatures(tables, step.pair, features);
    features[f.ADJACENCY] += source.order?.adjacency[last.end * length + step.start] ?? 0;
    for (const p of range(step.start, step.end)) {
      const skipped = range(0, step.start).filter((other) => !covered.has(other));
      for (const other of skipped) features[f.PRECEDENCE] += source.order?.precedence[p * length + other] ?? 0;
      covered.add(p);
    }
  });
  const words = outputOf(tables, steps).map((word) => (word < 0 ? source.copies[-1 - word] : tables.modelWords[word]));
  features[f.LANGUAGE_MODEL] = model.sentence(words);
  return features;
}

const MODELS: f.Reordering['models'][] = [
  [],
  ['distance'],
  ['unidirectional'],
  ['bidirectional'],
  ['distance', 'unidirectional'],
  ['distance', 'bidirectional'],
];

test.each(MODELS.map((models) => ({ models })))(
  'with no pruning, $models finds what exhaustive search does',
  async ({ models }) => {
    await fc.assert(
      fc.property(sentenceOf('abcq', 5), fc.integer({ min: 1, max: 5 }), fc.nat(), (words, limit, seed) => {
        const [source, reordering, random] = [
          sourceOf(words),
          { models, limit, preordered: seed % 2 === 0 },
          new Random(seed),
        ];
        const scores = () => Float32Array.from({ length: 30 }, () => random.next() - 0.5);
        if (reordering.preordered) source.order = { precedence: scores(), adjacency: scores() };
        const weights = f.weightVector(f.initialWeights(reordering)).map((weight) => weight && 2 * random.next() - 0.7);
        const best = new Map<string, number>();
        for (const steps of derivations(source, models.length > 0 ? limit : 0)) {
          const copied = steps.filter(({ pair }) => pair === VERBATIM).length;
          const score = f.dot(weights, featuresByDefinition(source, steps)) - copied * VERBATIM_COST;
          const key = outputOf(tables, steps).join();
          best.set(key, Math.max(score, best.get(key) ?? -Infinity));
        }
        const wanted = [...best.values()].sort((a, b) => b - a).slice(0, 5);

        const decoder = new Decoder(tables, { weights: f.nameWeights(weights), reordering, beam: 1e5 });
        const found = decoder.translate(source, 50).slice(0, 5);
        expect(found.map(({ score }) => score)).toEqual(wanted.map((score) => expect.closeTo(score, 4)));
        for (const { steps } of found) {
          const features = [...featuresByDefinition(source, steps)].map((value) => expect.closeTo(value, 4));
          expect([...decoder.features(source, steps)]).toEqual(features);
        }
      }),
      { numRuns: 30 },
    );
  },
);

test('however narrow the beam and wide the jumps, every word is translated once', async () => {
  const words = fc.array(fc.constantFrom(...'abcq'), { minLength: 1, maxLength: 199, size: 'max' });
  await fc.assert(
    fc.property(words, fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 3 }), (sentence, limit, beam) => {
      const reordering: f.Reordering = { models: ['bidirectional', 'distance'], limit };
      // Jumps are rewarded, so that the search runs against the limit.
      const weights = { ...f.initialWeights(reordering), distance: 3 };
      const decoder = new Decoder(tables, { weights, reordering, beam });
      const [{ steps, score }] = decoder.translate(sourceOf(sentence), 1);
      expect(steps.flatMap(({ start, end }) => range(start, end)).sort((a, b) => a - b)).toEqual(
        range(0, sentence.length),
      );
      expect(Math.max(...steps.map(({ start }, i) => Math.abs(start - (steps[i - 1]?.end ?? 0))))).toBeLessThanOrEqual(
        limit,
      );
      const copied = sentence.filter((word) => word === 'q').length * VERBATIM_COST;
      expect(score).toBeCloseTo(
        f.dot(f.weightVector(weights), featuresByDefinition(sourceOf(sentence), steps)) - copied,
        3,
      );
    }),
  );
});
