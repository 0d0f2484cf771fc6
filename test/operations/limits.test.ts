import type { Client } from '@temporalio/client';
import { expect, test } from 'vitest';
import { historiesOf } from '../../bench/histories.js';
import type { TrainingActivities } from '../../activities/training.js';
import { METRICS } from '../../mt/metrics/metrics.js';
import { scoreCorpus } from '../../mt/metrics/score.js';
import { cpuRole, gpuRole } from '../../workers/roles.js';
import { LIMITS } from '../../workflows/limits.js';
import { memoList } from '../../workflows/run-state.js';
import type { Findings } from '../../workflows/run-state.js';
import { FULL_SIZE } from '../support/index.js';
import { artifact, standInServer, trained, turn } from './stand-ins.js';

/** The server's defaults, which are also Temporal Cloud's. */
const TEMPORAL = { events: 51_200, historyBytes: 50 * 2 ** 20, memoBytes: 2 ** 21, payloadBytes: 2 ** 21 };

const [VALIDATIONS, SYSTEMS] = FULL_SIZE ? [500, 100] : [100, 20];

const SCORES = scoreCorpus(['the cat sat on a mat today'], [['the cat sat on the mat']]);
/** A system's line in the comparison that a run's result has for each test set. */
const interval = { low: Math.E, high: Math.PI };
const metric = {
  score: Math.PI,
  ...interval,
  seeds: [Math.PI],
  difference: { value: Math.E, ...interval, p: 1 / 3, significant: false },
};

const each = <T>(keys: string[], value: T) => Object.fromEntries(keys.map((key) => [key, value]));

const stage =
  (...files: string[]) =>
  async (call: object) => ({
    ...trained(call),
    files: artifact(call, ...files),
    result: { ...trained(call).result, scores: SCORES },
  });
const set = stage('source.txt', 'target.txt', 'origin.txt', 'dropped.tsv');
const cpu = {
  ...each(['download', 'bpe', 'evaluate', 'stats'], stage('file')),
  ...each(['import', 'split', 'clean', 'filter'], set),
  analyser: stage('analyser.bin'),
  annotate: stage('annotation.tsv'),
  encode: stage('model.json', 'source.bin', 'target.bin', 'lengths.bin'),
  async publish({ stages, systems, tests }: Findings) {
    const compared = systems.map(({ name }) => ({ name, seeds: [1], ...each([...METRICS], metric) }));
    return { stages, systems, results: Object.keys(tests).map((set) => ({ set, systems: compared })) };
  },
};
const gpu: TrainingActivities & { translate: unknown } = {
  train: async (job, step) => turn(step, job.options.training.steps!),
  keepBest: async (job) => trained(job),
  translate: stage('file'),
};

const names = (prefix: string, length: number) => Array.from({ length }, (_, i) => `${prefix}-${i + 1}`);
const neural = { engine: 'neural', factors: ['pos'], steps: 1, validateEvery: 1 };

async function server() {
  const { client, serve } = await standInServer();
  await serve([...cpuRole('cpu', cpu, 8), ...gpuRole('gpu', gpu)]);
  function run(systems: object, { sets = 1, files = 1 } = {}) {
    const test = Object.fromEntries(names('test', sets).map((name) => [name, { file: `${name}.tsv` }]));
    const corpus = { train: names('part', files).map((name) => ({ file: `${name}.tsv` })), test };
    const analyser = { treebank: { train: 'treebank.conllu' } };
    const recipe = { name: 'large', source: 'hi', target: 'en', corpus, analyser, systems };
    return client.workflow.execute('experiment', {
      workflowId: 'large',
      taskQueue: 'cpu',
      args: [{ recipe, snapshots: {} }],
    });
  }
  return { client, run };
}

/** Checks that a workflow would stay inside each of Temporal's limits if it were `times` as large. */
async function expectRoom(client: Client, id: string, times: number) {
  const { historyLength, historySize, raw } = await client.workflow.getHandle(id).describe();
  const memo = Object.entries(raw.workflowExecutionInfo!.memo!.fields!);
  const [{ events }] = await historiesOf(client, id);
  const payloads = events.flatMap(
    ({ activityTaskScheduledEventAttributes: call, activityTaskCompletedEventAttributes: done }) =>
      (call?.input ?? done?.result)?.payloads ?? [],
  );
  const used = {
    events: historyLength,
    historyBytes: historySize!,
    // Each item also names its encoding.
    memoBytes: memo.reduce((sum, [key, { data }]) => sum + key.length + data!.length + 40, 0),
    payloadBytes: Math.max(...payloads.map(({ data }) => data!.length)),
  };
  for (const [name, most] of Object.entries(TEMPORAL)) expect(used[name as 'events'] * times, name).toBeLessThan(most);
}

test(`${VALIDATIONS} validations stay inside the limits, with room for as many as are allowed`, async () => {
  const { client, run } = await server();
  await run({ long: { ...neural, steps: VALIDATIONS } });
  const { memo } = await client.workflow.getHandle('large.long.1').describe();
  expect(memoList<{ step: number }>('validation', memo).map(({ step }) => step)).toEqual(
    names('', VALIDATIONS).map((_, i) => i + 1),
  );
  await expectRoom(client, 'large.long.1', LIMITS.validations / VALIDATIONS);
});

test(`${SYSTEMS} systems that share no examples stay inside the limits, with room for as many as are allowed`, async () => {
  const { client, run } = await server();
  const systems = names('a-system-with-a-long-name', SYSTEMS).map((name, i) => [
    name,
    { ...neural, vocabulary: 1000 + i },
  ]);
  const result = await run(Object.fromEntries(systems), { sets: LIMITS.translations / LIMITS.models });
  expect(result.systems).toHaveLength(SYSTEMS);
  await expectRoom(client, 'large', LIMITS.models / SYSTEMS);
});

test('past a limit, a run is refused with the limit and what to do', async () => {
  const { run } = await server();
  const cause = (error: Error): Error => (error.cause ? cause(error.cause as Error) : error);
  const refusal = (...args: Parameters<typeof run>) => run(...args).catch(cause);
  const seeds = (length: number) => ({ many: { ...neural, seeds: Array.from({ length }, (_, i) => i) } });
  for (const [error, message] of [
    [await refusal(seeds(201)), /^201 models .* the limit is 200; divide/],
    [await refusal(seeds(200), { sets: 4 }), /^800 translations .* the limit is 600/],
    [await refusal({}, { files: 499 }), /^501 files .* the limit is 500/],
    [
      await refusal({ long: { ...neural, steps: 20_001 } }),
      /^20,001 validations .* train long, .* set validateEvery to 5 or more/,
    ],
  ])
    expect(error).toMatchObject({ type: 'InputError', message: expect.stringMatching(message) });
});
