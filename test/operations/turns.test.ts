import { Context } from '@temporalio/activity';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import type { TrainingActivities } from '../../activities/training.js';
import { cpuRole, gpuRole } from '../../workers/roles.js';
import { patiently } from '../pipeline/project.js';
import { standInServer, trained, turn } from './stand-ins.js';

const TURNS = 8;

/** Several gpu workers, whose turns are logged. `during` is a turn's work. */
async function cluster(workers: string[], during: (step: number, label: string) => Promise<unknown>) {
  const { client, serve } = await standInServer();
  const log: { worker: string; label: string; step: number }[] = [];
  const gpu = (worker: string): TrainingActivities => ({
    async train({ label }, step) {
      log.push({ worker, label, step });
      await during(step, label);
      return turn(step, TURNS);
    },
    keepBest: async (job) => trained(job),
  });
  await serve(cpuRole('cpu', {}, 1));
  const stops = await Promise.all(workers.map((worker) => serve(gpuRole('gpu', gpu(worker)))));
  const options = { patience: 9, training: { validateEvery: 1 } };
  const train = (label: string) =>
    client.workflow.execute('training', { workflowId: label, taskQueue: 'cpu', args: [{ label, options }] });
  return { log, train, stop: (worker: string) => stops[workers.indexOf(worker)]() };
}

test('three workers train two models at once, and each model stays with its worker', async () => {
  const { log, train } = await cluster(['a', 'b', 'c'], async (step) => {
    // Neither gets past its first turn unless the other has begun.
    while (step === 1 && log.length < 2) await sleep(10);
  });
  await Promise.all([train('one'), train('two')]);
  expect(log).toHaveLength(2 * TURNS);
  expect(new Set(log.map(({ worker, label }) => worker + label)).size).toBe(2);
});

test('one worker ends one training before it begins another', async () => {
  const { log, train } = await cluster(['a'], () => sleep(20));
  await Promise.all([train('one'), train('two')]);
  expect(log.filter(({ label }, i) => label !== log[i - 1]?.label)).toHaveLength(2);
});

test('a training leaves a worker that stops in a turn', async () => {
  const { log, train, stop } = await cluster(['a', 'b'], async () => log.length === 3 && Context.current().cancelled);
  const training = train('one');
  await expect.poll(() => log.length, patiently).toBe(3);
  await stop(log[0].worker);
  await training;
  expect(log.map(({ step }) => step)).toEqual([1, 2, 3, 3, 4, 5, 6, 7, 8]);
  expect(log.filter(({ worker }) => worker === log[0].worker)).toHaveLength(3);
});
