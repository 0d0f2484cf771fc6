import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { sourceFile, targetFile, writeCorpus } from '../../mt/corpus/folder.js';
import { trainingFeeds } from '../../mt/neural/data/batch.js';
import { encodeCorpus } from '../../mt/neural/data/encode-corpus.js';
import { learnCodec } from '../../mt/neural/data/learn-codec.js';
import { END } from '../../mt/neural/data/vocabulary.js';
import { beamSearch } from '../../mt/neural/decoding/beam-search.js';
import { Decoder } from '../../mt/neural/decoding/decoder.js';
import { architectureOf, neuralSchema, trainingOf, unitsOf } from '../../mt/neural/options.js';
import { BEST, NETWORK } from '../../mt/neural/training/checkpoint.js';
import { Network } from '../../mt/neural/training/network.js';
import { rateShare } from '../../mt/neural/training/schedule.js';
import { Trainer } from '../../mt/neural/training/trainer.js';
import { loadWeights } from '../../mt/neural/weights-file.js';
import { Random } from '../../mt/random.js';
import { scratch } from '../support/index.js';

const shape = { engine: 'neural', units: 'word', layers: 1, width: 32, heads: 2, feedForward: 64, batchTokens: 256 };
const optionsOf = (changes: object) => neuralSchema.parse({ ...shape, ...changes });

test.each(['muon', 'adam'])('with %s, a model learns to reverse what only a factor tells it', (optimiser) => {
  const options = optionsOf({ optimiser, learningRate: 0.003, dropout: 0 });
  const dimensions = { ...architectureOf(options), embeddingWidths: [20, 12], sourceSizes: [10, 10], targetSize: 10 };
  const random = new Random(1);
  const ids = (length: number) => Array.from({ length }, () => 2 + random.below(8));
  function example() {
    const factor = ids(3 + random.below(3));
    return {
      source: [
        [...ids(factor.length), END],
        [...factor, END],
      ],
      target: [...factor.toReversed(), END],
    };
  }
  const unseen = Array.from({ length: 100 }, example);
  const network = new Network(dimensions, trainingOf(options, 1));
  const decoder = new Decoder(dimensions);
  function right() {
    decoder.load(network.save());
    const outputs = beamSearch(
      decoder,
      unseen.map(({ source }) => source),
      2,
      false,
    );
    return outputs.filter(({ tokens }, i) => [...tokens, END].join() === unseen[i].target.join()).length;
  }
  expect(right()).toBe(0);
  for (let step = 1; step <= 700; step++) {
    const rows = Array.from({ length: 32 }, () => [example()]);
    network.learn(trainingFeeds(rows, { source: 6, target: 6 }).feeds, step, rateShare(step, 700));
  }
  expect(right()).toBeGreaterThanOrEqual(95);
});

const [corpus, encoded] = [scratch(), scratch()];

beforeAll(async () => {
  const random = new Random(2);
  const words = [
    ['घर', 'house'],
    ['पानी', 'water'],
    ['दिन', 'day'],
    ['दान', 'gift'],
  ];
  const pairs = Array.from({ length: 150 }, (_, line) => {
    const chosen = Array.from({ length: 2 + random.below(4) }, () => random.pick(words));
    return { texts: [0, 1].map((side) => chosen.map((word) => word[side]).join(' ')), file: 'toy', line };
  });
  await writeCorpus(
    corpus,
    (async function* () {
      yield pairs;
    })(),
  );
  const text = { source: 'hi', target: 'en', lowercase: false, removePunctuation: false } as const;
  const files = { source: sourceFile(corpus), target: targetFile(corpus) };
  await encodeCorpus(files, await learnCodec(files, { text, units: unitsOf(optionsOf({})) }, []), encoded);
});

function open(changes: object, checkpoint?: string, seed = 1) {
  const options = optionsOf({ steps: 20, ...changes });
  const settings = { architecture: architectureOf(options), training: trainingOf(options, seed), scoring: {} };
  return Trainer.open({ model: encoded, examples: encoded, dev: corpus, checkpoint }, settings);
}

async function trainTo(trainer: Trainer, step: number) {
  while (trainer.state.step < step) {
    trainer.step();
    if (trainer.state.step % 5 === 0) trainer.validate();
  }
  const checkpoint = scratch();
  await trainer.save(checkpoint);
  return checkpoint;
}

test('a resumed run has the weights and validations of an unbroken one, across epochs', async () => {
  const [unbroken, resumed] = [await open({}), await open({}, await trainTo(await open({}), 7))];
  const [a, b, otherSeed] = [
    await trainTo(unbroken, 20),
    await trainTo(resumed, 20),
    await trainTo(await open({}, undefined, 2), 20),
  ];
  expect(resumed.state.position.epoch).toBeGreaterThan(2);
  for (const file of [NETWORK, BEST])
    expect(readFileSync(join(b, file)).equals(readFileSync(join(a, file)))).toBe(true);
  expect(readFileSync(join(otherSeed, BEST)).equals(readFileSync(join(a, BEST)))).toBe(false);
  const figures = ({ state }: Trainer) => state.validations.map((validation) => ({ ...validation, seconds: 0 }));
  expect(figures(resumed)).toEqual(figures(unbroken));
});

test('the best weights survive a restart and a worse validation', async () => {
  const good = await trainTo(await open({ steps: 100, learningRate: 0.01 }), 60);
  const spoilt = await open({ learningRate: 5, weightDecay: 0 }, good);
  const [before, after] = [good, await trainTo(spoilt, 65)].map((folder) => loadWeights(join(folder, BEST)));
  expect(spoilt.state.validations.at(-1)!.bleu).toBeLessThan(spoilt.state.validations.at(-2)!.bleu);
  expect(await after).toEqual(await before);
});

test('weights that have overflowed are never saved', async () => {
  const trainer = await open({ learningRate: 1e39 });
  trainer.step();
  await expect(trainer.save(scratch())).rejects.toThrow('training diverged: a weight is NaN at step 1');
});

test('without steps, training lasts the epochs asked for', async () => {
  const trainer = await open({ steps: undefined, epochs: 1 });
  await trainTo(trainer, trainer.state.totalSteps);
  expect(trainer.state.position).toEqual({ epoch: 1, batch: 0 });
});
