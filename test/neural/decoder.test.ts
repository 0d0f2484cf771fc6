import type { Tensor } from '@tensorflow/tfjs-core';
import { expect, test } from 'vitest';
import { trainingFeeds } from '../../mt/neural/data/batch.js';
import type { SourceIds } from '../../mt/neural/data/batch.js';
import { END, UNKNOWN } from '../../mt/neural/data/vocabulary.js';
import { beamSearch } from '../../mt/neural/decoding/beam-search.js';
import type { Scorer } from '../../mt/neural/decoding/beam-search.js';
import { Decoder } from '../../mt/neural/decoding/decoder.js';
import { matMul, softmax } from '../../mt/neural/tensorflow/ops.js';
import { Program } from '../../mt/neural/tensorflow/program.js';
import { forward } from '../../mt/neural/training/steps.js';
import { Transformer } from '../../mt/neural/transformer/transformer.js';
import { Random } from '../../mt/random.js';
import { dimensions, randomExample, randomWeights, relativeError } from './support.js';

const weights = randomWeights(3);
const random = new Random(4);
const sentences = [6, 2, 4, 3].map((length) => randomExample(random, length, 1).source);
const decoder = new Decoder(dimensions);
decoder.load(weights);

const feedsOf = (source: SourceIds, prefix: number[]) => ({
  ...weights,
  ...trainingFeeds({
    rows: [[{ source, target: [...prefix, END] }]],
    lengths: { source: source[0].length, target: prefix.length + 1 },
  }),
});
const body = (inputs: Record<string, Tensor>) => [
  softmax(matMul(forward(new Transformer(dimensions, inputs), inputs, dimensions), inputs['embedding.target'], 'b')),
];
const full = new Program({ pass: { example: feedsOf(sentences[0], [2]), body } });

/** A scorer that tracks each hypothesis's tokens, and asks `predict` for what follows them. */
function scorerOf(predict: (source: SourceIds, prefix: number[]) => ArrayLike<number>): Scorer {
  let sources: SourceIds[] = [];
  let prefixes: number[][] = [];
  return {
    start: (given) => void (sources = given),
    keep: (kept) => void (sources = kept.map((i) => sources[i])),
    step({ tokens, parents, beam, position, candidates }) {
      prefixes = tokens.map((token, i) => (position === 0 ? [] : [...prefixes[parents[i]], token]));
      const best = prefixes.flatMap((prefix, i) =>
        Array.from(predict(sources[Math.floor(i / beam)], prefix), (probability, token) => ({ probability, token }))
          .sort((a, b) => b.probability - a.probability)
          .slice(0, candidates),
      );
      return {
        probabilities: best.map((b) => b.probability),
        tokens: best.map((b) => b.token),
        attended: tokens.map(() => 0),
      };
    },
  };
}

test.each([1, 3])('with a beam of %i, every cached step agrees with a full forward pass', (beam) => {
  const uncached = scorerOf((source, prefix) =>
    full.run('pass', feedsOf(source, prefix))[0].slice(-dimensions.targetSize),
  );
  const counts = { steps: 0, keeps: 0 };
  const both: Scorer = {
    start: (given) => [decoder, uncached].forEach((scorer) => scorer.start(given)),
    keep(kept) {
      counts.keeps++;
      for (const scorer of [decoder, uncached]) scorer.keep(kept);
    },
    step(extension) {
      counts.steps++;
      const [found, expected] = [decoder.step(extension), uncached.step(extension)];
      expect(relativeError(found.probabilities, expected.probabilities)).toBeLessThan(1e-4);
      expect(Array.from(found.tokens)).toEqual(expected.tokens);
      return found;
    },
  };
  beamSearch(both, sentences, beam, true);
  expect(counts.steps).toBeGreaterThan(5);
  expect(counts.keeps).toBeGreaterThan(0);
});

test("a sentence's translation does not depend on its batch", () => {
  const search = (batch: SourceIds[]) =>
    beamSearch(decoder, batch, 4, true).map((outputs) => outputs.map(({ tokens, attended }) => ({ tokens, attended })));
  expect(search(sentences)).toEqual(sentences.flatMap((sentence) => search([sentence])));
});

/** Probabilities of END, UNKNOWN and the tokens 2 and 3, by what came before; after anything else, END. */
function search(table: Record<string, number[]>, beam: number, allowUnknown = false) {
  const scorer = scorerOf((_, prefix) => table[prefix.join('')] ?? [1, 0, 0, 0]);
  return beamSearch(scorer, [sentences[0]], beam, allowUnknown)[0][0].tokens;
}

test('a beam finds the better sentence that greedy search passes by', () => {
  const table = { '': [0, 0, 0.6, 0.4], 2: [0.4, 0, 0.3, 0.3], 22: [0.1, 0, 0, 0], 23: [0.1, 0, 0, 0] };
  expect(search(table, 1)).toEqual([2]);
  expect(search(table, 2)).toEqual([3]);
});

test('every finished hypothesis is listed, best first, with its log-probability per token', () => {
  const scorer = scorerOf((_, prefix) => (prefix.length === 0 ? [0, 0, 0.25, 0.75] : [1, 0, 0, 0]));
  expect(beamSearch(scorer, [sentences[0]], 2, false)[0]).toMatchObject([
    { tokens: [3], score: Math.log(0.75) / 2 },
    { tokens: [2], score: Math.log(0.25) / 2 },
  ]);
});

test('hypotheses compete by log-probability per token', () => {
  expect(search({ '': [0, 0, 0.55, 0.45], 3: [0, 0, 0, 1], 33: [0, 0, 0, 1] }, 2)).toEqual([3, 3, 3]);
});

test('the output is never empty, and has an unknown word only where that is allowed', () => {
  const table = { '': [0.6, 0.3, 0.1, 0] };
  expect(search(table, 1)).toEqual([2]);
  expect(search(table, 1, true)).toEqual([UNKNOWN]);
});

test('a model that never ends is stopped, even with a beam wider than its vocabulary', () => {
  const [[{ tokens }]] = beamSearch(
    scorerOf(() => [0, 0, 1]),
    [sentences[0]],
    5,
    false,
  );
  expect(tokens).toEqual(Array(22).fill(2));
});
