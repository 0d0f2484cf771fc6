// What a GPU runs, as far as a CPU can show it: the same graphs, compiled by XLA.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Random } from '../../mt/random.js';
import { scratch } from '../support/index.js';

const dump = scratch();
process.env.XLA_FLAGS = `--xla_dump_to=${dump} --xla_backend_optimization_level=0`;
// Without lazy compilation, a part that XLA cannot compile is an error and does not fall back.
process.env.TF_XLA_FLAGS = '--tf_xla_auto_jit=2 --tf_xla_cpu_global_jit --tf_xla_enable_lazy_compilation=false';
const { trainingFeeds } = await import('../../mt/neural/data/batch.js');
const { Decoder } = await import('../../mt/neural/decoding/decoder.js');
const { Program, vector } = await import('../../mt/neural/tensorflow/program.js');
const { scheduleFeeds } = await import('../../mt/neural/training/optimisers.js');
const { trainingSteps } = await import('../../mt/neural/training/steps.js');
const { zeros } = await import('../../mt/neural/transformer/steps.js');
const support = await import('./support.js');
const { randomExample, randomWeights, relativeError } = support;

const dimensions = { ...support.dimensions, layers: 1 };
const weights = randomWeights(2);
const random = new Random(1);

/** The matrix products in each program that XLA has compiled since the last call. */
const seen = new Set<string>();
function compiled() {
  const files = readdirSync(dump).filter((name) => name.endsWith('before_optimizations.txt') && !seen.has(name));
  return files.map((name) => {
    seen.add(name);
    return readFileSync(join(dump, name), 'utf8').split(' dot(').length - 1;
  });
}

test.each([
  ['muon', 'float32', 1e-3],
  ['adam', 'bfloat16', 0.1],
] as const)(
  'with %s in %s, each training step compiles once and gives the same numbers',
  (optimiser, precision, error) => {
    const settings = { optimiser, precision, dropout: 0.2, labelSmoothing: 0.1, clipNorm: 0.1, average: 5 };
    const [first, second] = [1, 2].map((step) => {
      const rows = [[randomExample(random, 4, 3), randomExample(random, 5, 4)], [randomExample(random, 7, 6)]];
      return { ...trainingFeeds({ rows, lengths: { source: 9, target: 7 } }), seed: vector([1, step]) };
    });
    const [plain, xla] = [false, true].map((xla) => {
      const { state, steps } = trainingSteps(dimensions, settings);
      const program = new Program(steps, { xla });
      program.run('load', { ...zeros(state), ...weights });
      compiled();
      const runs = [
        ['backward', first],
        ['accumulate', second],
        ['update', scheduleFeeds(1, 0.01, { weightDecay: 0.05 })],
        ['loss', first],
        ['backward', second],
        ['backward', first],
      ] as const;
      const results = runs.map(([name, feeds]) => ({ values: program.run(name, feeds), programs: compiled() }));
      const saved = program.run('save').flatMap((values) => [...values]);
      return {
        losses: results.flatMap(({ values }) => values[0]?.[0] ?? []),
        saved,
        programs: results.map((r) => r.programs),
      };
    });
    expect(plain.programs.flat()).toEqual([]);
    // Each step's matrix products are all in one program. The gradients' first values change its signature, once.
    const [backward, accumulate, update, loss, , again] = xla.programs.map((programs) => programs.filter(Boolean));
    expect([backward, accumulate, loss, again]).toEqual([[79], [79], [29], []]);
    expect(update).toEqual(optimiser === 'muon' ? [2 * 15] : []);
    expect(relativeError(xla.losses, plain.losses)).toBeLessThan(error / 10);
    expect(relativeError(xla.saved, plain.saved)).toBeLessThan(error);
  },
);

test('the decoding steps compile and give the same numbers, but a search leaves XLA off', () => {
  const sentences = [3, 2].map((length) => randomExample(random, length, 1).source);
  const [plain, xla] = [undefined, { xla: true }].map((options) => {
    const decoder = new Decoder(dimensions, options);
    decoder.load(weights);
    compiled();
    decoder.start(sentences);
    const first = decoder.step({ tokens: [0, 0], parents: [0, 1], beam: 1, position: 0, candidates: 3 });
    decoder.keep([1]);
    const second = decoder.step({ tokens: [2, 3], parents: [1, 1], beam: 2, position: 1, candidates: 3 });
    return { steps: [first, second], programs: compiled() };
  });
  expect(xla.programs.filter(Boolean)).toHaveLength(3);
  expect(plain.programs).toEqual([]);
  plain.steps.forEach(({ probabilities, ...choices }, i) => {
    expect(relativeError(xla.steps[i].probabilities, probabilities)).toBeLessThan(1e-4);
    expect(xla.steps[i]).toMatchObject(choices);
  });
});
