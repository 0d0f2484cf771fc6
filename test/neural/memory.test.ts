// TensorFlow's CPU allocator is given a limit here, and then fails as that of a GPU does.
import { expect, test } from 'vitest';
import { neuralSchema, trainingOf } from '../../mt/neural/options.js';
import { Random } from '../../mt/random.js';

Object.assign(process.env, {
  TF_ENABLE_ONEDNN_OPTS: '0',
  TF_CPU_ALLOCATOR_USE_BFC: 'true',
  TF_CPU_BFC_MEM_LIMIT_IN_MB: '64',
});
const { Network } = await import('../../mt/neural/training/network.js');
const { splitBatch } = await import('../../mt/neural/data/batch.js');
const { dimensions, randomExample, randomWeights, relativeError } = await import('./support.js');

const options = neuralSchema.parse({ engine: 'neural', dropout: 0, precision: 'float32' });
const network = () => new Network(dimensions, trainingOf(options, 1), randomWeights(1));
const random = new Random(1);
const batchOf = (rows: number, length: number) => ({
  rows: Array.from({ length: rows }, () => [randomExample(random, length, length)]),
  lengths: { source: length, target: length },
});

test('when memory runs out the batch is halved, and the update stays the same', () => {
  const batch = batchOf(14, 256);
  const [squeezed, roomy] = [network(), network()];
  const losses = [squeezed.learn([batch], 1, 1), roomy.learn(splitBatch(batch, 14), 1, 1)];
  expect([squeezed.pieces > 1, roomy.pieces]).toEqual([true, 1]);
  expect(losses[0]).toBeCloseTo(losses[1], 4);
  const expected = roomy.save();
  for (const [name, { values }] of Object.entries(squeezed.save())) {
    expect(relativeError(values, expected[name].values), name).toBeLessThan(1e-3);
  }
});

test('a single row that does not fit is refused, with what to change', () => {
  expect(() => network().learn([batchOf(1, 3000)], 1, 1)).toThrow(
    /too little memory for one row of 3000 tokens. Lower/,
  );
});
