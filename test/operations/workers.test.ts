import getPort from 'get-port';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { StepLog } from '../../bench/faults/step-log.js';
import { historiesOf } from '../../bench/histories.js';
import { joinEmbeddedServer } from '../../workers/embedded.js';
import type { RunResult } from '../../workflows/run-state.js';
import { computed, patiently, project, runIdIn, system } from '../pipeline/project.js';
import { startWorker } from './support.js';

test('a run says which worker it lacks, and at SIGTERM one worker hands its training to another, losing no step and no attempt', async () => {
  const user = project({ systems: { plain: { ...system, steps: 150, validateEvery: 150 } } });
  const server = await joinEmbeddedServer(user.home);
  onTestFinished(server.release);
  const stepLog = new StepLog(join(user.folder, 'steps.log'));
  const steps = () => stepLog.read().filter(({ saved }) => !saved);
  const env = { TEMPORAL_ADDRESS: server.address, ...stepLog.env };
  const lacking = (text: string) => [...text.matchAll(/No worker serves the (\w+) queue/g)].map(([, queue]) => queue);

  const { stderr } = await user.command(['run', 'recipe.yaml', '--until', 'train', '--detach'], env);
  const status = async () => lacking((await user.command(['status', runIdIn(stderr)], env)).stdout);
  expect(lacking(stderr)).toEqual(['cpu', 'gpu']);
  expect(await status()).toEqual(['cpu']);

  const port = await getPort({ host: '127.0.0.1' });
  await startWorker(user, env, '--queue', 'cpu', '--stages', '3', '--metrics', `${port}`);
  const run = user.startWith(env, 'run', 'recipe.yaml', '--until', 'train');
  await expect.poll(() => lacking(run.output.stderr), patiently).toContain('gpu');
  expect(await status()).toEqual(['gpu']);

  const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  expect(metrics).toMatch(/^temporal_activity_execution_latency_count\{.*activity_type="clean".*\} 1$/m);
  expect(metrics).toMatch(/^temporal_worker_task_slots_available\{.*worker_type="ActivityWorker".*\} 3$/m);
  const listening = `0100007F:${port.toString(16).toUpperCase().padStart(4, '0')} 00000000:0000 0A`;
  expect(readFileSync('/proc/net/tcp', 'utf8')).toContain(listening);

  const watcher = user.startWith(env, 'run', 'recipe.yaml', '--until', 'train');
  await expect.poll(() => lacking(watcher.output.stderr), patiently).toContain('gpu');
  watcher.child.kill('SIGTERM');
  expect(await watcher.ended).toMatchObject({ code: 1, stderr: expect.stringMatching(/no longer watching; .*\n$/) });

  const first = await startWorker(user, env, '--queue', 'gpu');
  await expect.poll(() => steps().length, patiently).toBeGreaterThan(10);
  first.child.kill('SIGTERM');
  expect((await first.ended).code).toBe(0);
  await startWorker(user, env, '--queue', 'gpu');
  await expect.poll(() => new Set(steps().map(({ trainer }) => trainer)).size, patiently).toBe(2);
  expect(await status()).toEqual([]);
  expect((await run.ended).code).toBe(0);

  expect(steps().map(({ step }) => step)).toEqual(Array.from({ length: 150 }, (_, i) => i + 1));
  const [, { events }] = await historiesOf(await user.client(), runIdIn(stderr));
  const failures = events.flatMap((event) => event.activityTaskFailedEventAttributes?.failure?.message ?? []);
  expect(failures).toEqual(['handed over: the worker is stopping']);
  expect(events.flatMap((event) => event.activityTaskStartedEventAttributes?.attempt ?? [])).toEqual([1, 1, 1]);
});

test('ten runs started at once on two workers all finish, and no stage is computed twice', async () => {
  const phrase = { engine: 'phrase', tuningRounds: 0, beam: 2 };
  const user = project({ systems: { plain: { ...system, steps: 20, validateEvery: 10 }, phrase } });
  await Promise.all([startWorker(user, {}), startWorker(user, {})]);
  // The first two are one run, which the second command joins. The last three differ in one system's beam.
  const names = ['same', 'same', ...'abcdefghi'];
  const beam = (i: number) => `systems.phrase.beam=${Math.max(2, i - 5)}`;
  const results: RunResult[] = await Promise.all(
    names.map((name, i) => user.run('--set', `name=${name}`, '--set', beam(i))),
  );

  const runs = [...new Map(results.map((result) => [result.run, result])).values()];
  expect(runs).toHaveLength(10);
  for (const { systems } of results.slice(0, 8))
    expect(systems).toMatchObject(results[0].systems.map(({ scores }) => ({ scores })));
  const times = (stage: string) => runs.flatMap(computed).filter((name) => name === stage).length;
  const perBeam = /^(tune phrase|translate main with phrase|evaluate phrase)/;
  for (const { name, subject } of results[0].stages) {
    const stage = `${name} ${subject}`;
    expect(times(stage), stage).toBeGreaterThanOrEqual(1);
    expect(times(stage), stage).toBeLessThanOrEqual(perBeam.test(stage) ? 4 : 1);
  }
});

test.each([
  [['--metrics', 'example.org:80'], 'an IP address and a port'],
  [['--metrics', '70000'], 'from 1 to 65535'],
  [['--queue', 'cpu', '--gpu', '0'], '--gpu is for a worker of the gpu queue'],
  [['--gpu', '1000'], 'GPU 1000'],
])('worker %j is refused', async (flags, message) => {
  expect(await project({}).command(['worker', ...flags])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
