import * as tf from '@tensorflow/tfjs-core';
import { describe, expect, test } from 'vitest';
import { splitBatch, tokensIn, trainingFeeds } from '../../mt/neural/data/batch.js';
import { binding, device } from '../../mt/neural/tensorflow/binding.js';
import { matMul } from '../../mt/neural/tensorflow/ops.js';
import { Program, runEagerly, vector } from '../../mt/neural/tensorflow/program.js';
import type { Feeds } from '../../mt/neural/tensorflow/program.js';
import { createDropout } from '../../mt/neural/training/dropout.js';
import { clip, muon, orthogonalise, scheduleFeeds } from '../../mt/neural/training/optimisers.js';
import { forward, trainingSteps } from '../../mt/neural/training/steps.js';
import type { Settings } from '../../mt/neural/training/steps.js';
import { loadStep, readAll, weightVariables, zeros } from '../../mt/neural/transformer/steps.js';
import { Transformer } from '../../mt/neural/transformer/transformer.js';
import { Random } from '../../mt/random.js';
import { dimensions, randomExample, randomWeights, relativeError } from './support.js';

const random = new Random(1);
const rows = [
  [randomExample(random, 4, 3), randomExample(random, 5, 4)],
  [randomExample(random, 7, 6)],
  [randomExample(random, 2, 2), randomExample(random, 3, 2), randomExample(random, 2, 3)],
];
// No size here is one that the steps are recorded with.
const batch = { ...trainingFeeds({ rows, lengths: { source: 9, target: 7 } }), seed: vector([1, 2]) };
const weights = randomWeights(2);
const names = Object.keys(weights);

function network(changes: Partial<Settings>, mode: 'eager' | 'recorded') {
  const settings = { optimiser: 'muon', dropout: 0, labelSmoothing: 0.1, precision: 'float32', ...changes } as const;
  const { state, gradients, steps } = trainingSteps(dimensions, settings);
  const all = { ...steps, gradients: { example: {}, body: () => Object.values(readAll(gradients)) } };
  const program = mode === 'recorded' ? new Program(all) : undefined;
  const run = (name: keyof typeof all, feeds: Feeds = {}) => program?.run(name, feeds) ?? runEagerly(all[name], feeds);
  run('load', { ...zeros(state), ...weights });
  return run;
}

describe.each(['muon', 'adam'] as const)('with %s and dropout', (optimiser) => {
  test('the recorded graph gives the eager loss, gradients and updated state', () => {
    const [eager, recorded] = (['eager', 'recorded'] as const).map((mode) => {
      const run = network({ optimiser, dropout: 0.2 }, mode);
      const first = [...run('backward', batch), ...run('gradients')];
      run('update', scheduleFeeds(1, 0.01, { weightDecay: 0.05 }));
      return [...first, ...run('backward', batch), ...run('save')];
    });
    expect(recorded).toHaveLength(eager.length);
    eager.forEach((expected, i) => expect(relativeError(recorded[i], expected)).toBeLessThan(1e-3));
  });
});

/** Label-smoothed cross-entropy the textbook way, from the logits. */
function referenceLoss(changed: Feeds, smoothing: number) {
  const body = (inputs: Record<string, tf.Tensor>) => [
    matMul(forward(new Transformer(dimensions, inputs), inputs, dimensions), inputs['embedding.target'], 'b'),
  ];
  const feeds: Feeds = { ...batch, ...changed };
  const [logits] = runEagerly({ example: {}, body }, feeds);
  const size = dimensions.targetSize;
  return Array.from(feeds.labelWeights.values).reduce((loss, weight, token) => {
    const row = Array.from(logits.subarray(token * size, (token + 1) * size));
    const logSum = Math.log(row.reduce((sum, logit) => sum + Math.exp(logit), 0));
    const mean = row.reduce((sum, logit) => sum + logit) / size;
    return loss + weight * (logSum - (1 - smoothing) * row[feeds.target1.values[token]] - smoothing * mean);
  }, 0);
}

test("the loss is the cross-entropy, and each matrix's gradient is the smoothed loss's slope", () => {
  const run = network({ labelSmoothing: 0.3 }, 'recorded');
  expect(run('backward', batch)[0][0]).toBeCloseTo(referenceLoss(weights, 0), 4);
  run('gradients').forEach((gradient, i) => {
    const [{ values, shape }, length, step] = [weights[names[i]], Math.hypot(...gradient), 0.003];
    const [ahead, behind] = [step, -step].map((by) => {
      const moved = values.map((value, j) => value + (by * gradient[j]) / length);
      return referenceLoss({ ...weights, [names[i]]: { values: moved, shape } }, 0.3);
    });
    expect(Math.abs((ahead - behind) / (2 * step) / length - 1), names[i]).toBeLessThan(0.02);
  });
});

test('bfloat16 gives nearly the gradients of float32', ({ skip }) => {
  skip(!device.bfloat16, 'this machine has no bfloat16');
  const [full, half] = (['float32', 'bfloat16'] as const).map((precision) => {
    const run = network({ precision }, 'recorded');
    run('backward', batch);
    return run('gradients').flatMap((gradient) => [...gradient]);
  });
  expect(relativeError(half, full)).toBeLessThan(0.1);
  expect(relativeError(half, full)).toBeGreaterThan(0);
});

test('sentences that share a row do not see each other or the padding', () => {
  const run = network({}, 'recorded');
  const alone = rows.flat().map((example) => {
    const tokens = example.target.length;
    const feeds = trainingFeeds({ rows: [[example]], lengths: { source: example.source[0].length, target: tokens } });
    return { loss: run('loss', feeds)[0][0] * tokens, tokens };
  });
  const mean = alone.reduce((sum, { loss }) => sum + loss, 0) / alone.reduce((sum, { tokens }) => sum + tokens, 0);
  expect(run('loss', batch)[0][0]).toBeCloseTo(mean, 4);
});

test('batches that are accumulated give the gradient of one batch with all their rows', () => {
  const [whole, parts] = [network({}, 'recorded'), network({}, 'recorded')];
  const all = { rows, lengths: { source: 9, target: 7 } };
  const [[loss]] = whole('backward', batch);
  const losses = splitBatch(all, 2).map(
    (piece, i) => parts(i ? 'accumulate' : 'backward', { ...batch, ...trainingFeeds(piece, tokensIn(all)) })[0][0],
  );
  expect(losses[0] + losses[1]).toBeCloseTo(loss, 4);
  const expected = whole('gradients');
  parts('gradients').forEach((gradient, i) => expect(relativeError(gradient, expected[i])).toBeLessThan(1e-4));
});

test('clipping shortens a long gradient as a whole, and leaves a short one', () => {
  const feeds = {
    a: { values: Float32Array.of(3, 0), shape: [1, 2] },
    b: { values: Float32Array.of(4), shape: [1, 1] },
  };
  const clipped = (limit: number) =>
    runEagerly({ example: {}, body: (inputs) => Object.values(clip(inputs, limit)) }, feeds).flatMap((x) => [...x]);
  expect(relativeError(clipped(1), [0.6, 0, 0.8])).toBeLessThan(1e-5);
  expect(relativeError(clipped(6), [3, 0, 4])).toBeLessThan(1e-5);
});

test('the optimiser sees the clipped gradient', () => {
  const run = network({ optimiser: 'adam', clipNorm: 0.01 }, 'recorded');
  run('backward', batch);
  run('update', scheduleFeeds(1, 0.01, { weightDecay: 0 }));
  // After the weights come each one's mean and variance, and the first mean is a tenth of the gradient.
  const means = run('save').filter((_, i) => i >= names.length && (i - names.length) % 2 === 0);
  expect(Math.hypot(...means.map((mean) => Math.hypot(...mean)))).toBeCloseTo(0.001, 6);
});

test('with `average`, the model is a moving average of the weights', () => {
  const run = network({ average: 4 }, 'recorded');
  const [first, later] = [1, 100].map((step) => {
    run('backward', batch);
    run('update', scheduleFeeds(step, 0.1, { weightDecay: 0, average: 4 }));
    return run('save');
  });
  run('model').forEach((average, i) => {
    const expected = first[i].map((value, j) => 0.75 * value + 0.25 * later[i][j]);
    expect(relativeError(average, expected)).toBeLessThan(1e-5);
  });
});

test('a step leaves no tensor behind', () => {
  const run = network({}, 'recorded');
  const before = binding.getNumOfTensors();
  run('backward', batch);
  network({}, 'eager')('backward', batch);
  expect(binding.getNumOfTensors()).toBe(before);
});

test('dropout keeps the mean, drops its share, and differs by use and by seed', () => {
  const body = ({ x, seed }: Record<string, tf.Tensor>) => {
    const dropout = createDropout(0.25, seed, { tokens: tf.scalar(100, 'int32'), width: 100, uses: 2 }, 'float32');
    return [dropout(x), dropout(x)];
  };
  const x = { values: new Float32Array(10_000).fill(3), shape: [100, 100] };
  const [[first, second], [other]] = [1, 2].map((step) =>
    runEagerly({ example: {}, body }, { x, seed: vector([7, step]) }),
  );
  expect(new Set(first)).toEqual(new Set([0, 4]));
  expect(first.filter((value) => value === 0).length / 10_000).toBeCloseTo(0.25, 1);
  for (const mask of [second, other])
    expect(first.filter((value, i) => value + mask[i] === 0).length).toBeLessThan(800);
});

test('Muon makes the same update whether or not it stacks matrices', () => {
  const [values, slopes] = [1, 2].map(randomWeights);
  const [alone, stacked] = [false, true].map((stack) => {
    const weights = weightVariables(dimensions);
    const optimiser = muon(weights, 'float32', stack);
    const state = { ...weights, ...optimiser.state };
    const feeds = { ...slopes, ...scheduleFeeds(1, 1, { weightDecay: 0.05 }) };
    const update = (inputs: Record<string, tf.Tensor>) => {
      optimiser.update(inputs, inputs);
      return Object.values(readAll(weights));
    };
    const program = new Program({ load: loadStep(state), update: { example: feeds, body: update } });
    program.run('load', { ...zeros(state), ...values });
    return program.run('update', feeds).flatMap((matrix) => [...matrix]);
  });
  const before = Object.values(values).flatMap((matrix) => [...matrix.values]);
  expect(relativeError(alone, before)).toBeGreaterThan(0.3);
  expect(relativeError(stacked, alone)).toBeLessThan(1e-4);
});

test("Muon brings a matrix's singular values near 1", () => {
  const values = new Float32Array(12);
  [values[0], values[5], values[10]] = [50, -4, 0.5];
  const step = { example: {}, body: ({ x }: Record<string, tf.Tensor>) => orthogonalise([x], 'float32') };
  const [result] = runEagerly(step, { x: { values, shape: [3, 4] } });
  result.forEach((value, i) => expect(Math.abs(value - Math.sign(values[i]))).toBeLessThan(0.33));
});
