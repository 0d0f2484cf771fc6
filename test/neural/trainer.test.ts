import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { sourceFile, targetFile, writeCorpus } from '../../mt/corpus/folder.js';
import { countForms } from '../../mt/model/words.js';
import { readSegmenters } from '../../mt/neural/data/codec.js';
import { encodeCorpus } from '../../mt/neural/data/encode-corpus.js';
import { learnCodec } from '../../mt/neural/data/learn-codec.js';
import { END } from '../../mt/neural/data/vocabulary.js';
import { beamSearch } from '../../mt/neural/decoding/beam-search.js';
import { Decoder } from '../../mt/neural/decoding/decoder.js';
import { architectureOf, neuralSchema, trainingOf, unitsOf } from '../../mt/neural/options.js';
import { device } from '../../mt/neural/tensorflow/binding.js';
import { BEST, NETWORK } from '../../mt/neural/training/checkpoint.js';
import { Network } from '../../mt/neural/training/network.js';
import { rateShare } from '../../mt/neural/training/schedule.js';
import { Trainer } from '../../mt/neural/training/trainer.js';
import { loadWeights } from '../../mt/neural/weights-file.js';
import { Random } from '../../mt/random.js';
import { formatCodes } from '../../mt/subword/codes.js';
import { learnBpe } from '../../mt/subword/learn.js';
import { scratch } from '../support/index.js';

const shape = { engine: 'neural', units: 'word', layers: 1, width: 32, heads: 2, feedForward: 64, batchTokens: 256 };
const optionsOf = (changes: object) => neuralSchema.parse({ ...shape, ...changes });

test.each([
  ['muon', 'concatenated', [20, 12]],
  ['adam', 'summed', [32, 32]],
])('with %s, a model learns to reverse what only a %s factor tells it', (optimiser, _, embeddingWidths) => {
  const options = optionsOf({ optimiser, learningRate: 0.003, dropout: 0 });
  const dimensions = { ...architectureOf(options), embeddingWidths, sourceSizes: [10, 10], targetSize: 10 };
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
    decoder.load(network.model());
    const outputs = beamSearch(
      decoder,
      unseen.map(({ source }) => source),
      2,
      false,
    );
    return outputs.filter(([{ tokens }], i) => [...tokens, END].join() === unseen[i].target.join()).length;
  }
  expect(right()).toBe(0);
  for (let step = 1; step <= 700; step++) {
    const rows = Array.from({ length: 32 }, () => [example()]);
    network.learn([{ rows, lengths: { source: 6, target: 6 } }], step, rateShare(step, 700));
  }
  expect(right()).toBeGreaterThanOrEqual(95);
});

const [corpus, encoded, inSubwords] = [scratch(), scratch(), scratch()];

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
  const settings = { text, units: unitsOf(optionsOf({})) };
  await encodeCorpus(files, await learnCodec(files, settings, []), encoded);
  for (const side of ['source', 'target'] as const) {
    writeFileSync(join(inSubwords, `${side}.codes`), formatCodes(learnBpe(await countForms(files[side], text), 50)));
  }
  await encodeCorpus(files, await learnCodec(files, settings, await readSegmenters(inSubwords)), inSubwords);
});

function open(changes: object, checkpoint?: string, seed = 1, start?: string) {
  const options = optionsOf({ steps: 20, ...changes });
  const settings = { architecture: architectureOf(options), training: trainingOf(options, seed), scoring: {} };
  const model = options.units === 'word' ? encoded : inSubwords;
  return Trainer.open({ model, examples: model, dev: corpus, checkpoint, start }, settings);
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

test.each([{}, { units: 'subword', bpeDropout: 0.2, accumulate: 2, average: 4, clipNorm: 1 }])(
  'a resumed run has the weights and validations of an unbroken one, across epochs, with %j',
  async (changes) => {
    const [unbroken, resumed] = [await open(changes), await open(changes, await trainTo(await open(changes), 7))];
    const [a, b, otherSeed] = [
      await trainTo(unbroken, 20),
      await trainTo(resumed, 20),
      await trainTo(await open(changes, undefined, 2), 20),
    ];
    expect(resumed.state.position.epoch).toBeGreaterThan(2);
    for (const file of [NETWORK, BEST])
      expect(readFileSync(join(b, file)).equals(readFileSync(join(a, file)))).toBe(true);
    expect(readFileSync(join(otherSeed, BEST)).equals(readFileSync(join(a, BEST)))).toBe(false);
    const figures = ({ state }: Trainer) => state.validations.map((validation) => ({ ...validation, seconds: 0 }));
    expect(figures(resumed)).toEqual(figures(unbroken));
  },
);

test('the best weights survive a restart and a worse validation', async () => {
  const good = await trainTo(await open({ steps: 100, learningRate: 0.01 }), 60);
  const spoilt = await open({ learningRate: 5, weightDecay: 0 }, good);
  const [before, after] = [good, await trainTo(spoilt, 65)].map((folder) => loadWeights(join(folder, BEST)));
  expect(spoilt.state.validations.at(-1)!.bleu).toBeLessThan(spoilt.state.validations.at(-2)!.bleu);
  expect(await after).toEqual(await before);
});

test('a warm start begins with the earlier weights, and counts its steps from its own start', async () => {
  const earlier = await open({ steps: 60, learningRate: 0.01 });
  const model = await trainTo(earlier, 60);
  renameSync(join(model, BEST), join(model, 'weights.safetensors'));
  const [warm, cold] = [await open({ steps: 5 }, undefined, 1, model), await open({ steps: 5 })];
  for (const trainer of [warm, cold]) await trainTo(trainer, 5);
  expect(warm.state).toMatchObject({ step: 5, totalSteps: 5, validations: [{ step: 5 }] });
  expect(warm.state.validations[0].perplexity).toBeLessThan(0.7 * cold.state.validations[0].perplexity);
  await expect(open({ heads: 4 }, undefined, 1, model)).rejects.toThrow('heads is 2 in the model and 4 in the recipe');
});

test('BPE dropout gives an epoch more tokens, and an update takes as many batches as it accumulates', async () => {
  const steps = async (changes: object) =>
    (await open({ units: 'subword', batchTokens: 16, steps: undefined, epochs: 1, ...changes })).state.totalSteps;
  const plain = await steps({});
  expect(await steps({ bpeDropout: 0.5 })).toBeGreaterThan(1.5 * plain);
  expect(await steps({ accumulate: 4 })).toBe(Math.ceil(plain / 4));
});

test('a system that asks for a GPU does not train on the CPU', async ({ skip }) => {
  skip(device.kind === 'cuda', 'this machine has a GPU');
  await expect(open({ device: 'gpu' })).rejects.toThrow('asks for `device: gpu`, and its worker has found only a CPU');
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
