import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { processesWith } from '../../bench/processes.js';
import type { RunResult } from '../../workflows/run-state.js';
import { patiently, project, runIdIn, system } from './project.js';

const recipe = (changes: object) => ({ systems: { plain: { ...system, ...changes } } });
const weights = ({ systems }: RunResult) =>
  readFileSync(join(systems[0].model, 'weights.safetensors')).toString('base64');

function checkpoints(home: string) {
  const folder = join(home, 'checkpoints');
  const steps = existsSync(folder) ? readdirSync(folder).flatMap((key) => readdirSync(join(folder, key))) : [];
  return Math.max(0, ...steps.map(Number));
}

test('after Ctrl-C, and after kill -9 of the command and its server, the same command ends as an unbroken run does', async () => {
  const settings = recipe({ steps: 1500, validateEvery: 500 });
  const [user, unbroken] = [project(settings), await project(settings).run()];

  const first = user.start('run', 'recipe.yaml');
  await expect.poll(() => first.output.stderr, patiently).toContain('step 500');
  // The next turn has begun once its heartbeat shows a later step.
  const progress = async () => (await user.command(['status', runIdIn(first.output.stderr)])).stdout;
  await expect.poll(progress, patiently).toMatch(/[\d,]+\/1,500 steps/);
  first.child.kill('SIGINT');
  const { code, stderr } = await first.ended;
  expect([code, stderr]).toEqual([1, expect.stringContaining('the same command carries on')]);
  expect(checkpoints(user.home)).toBeGreaterThan(500);
  expect((await user.command(['runs'])).stdout).toMatch(/interrupted/);

  const second = user.start('run', 'recipe.yaml');
  await expect.poll(() => second.output.stderr, patiently).toContain('step 1,000');
  process.kill(Number(readFileSync(join(user.home, 'temporal', 'server.pid'), 'utf8')), 'SIGKILL');
  second.child.kill('SIGKILL');
  expect((await second.ended).stderr).toContain(`Carrying on with run ${runIdIn(stderr)}`);
  await expect.poll(() => processesWith(user.home), patiently).toEqual([]);
  const reached = checkpoints(user.home);

  const third = user.start('run', 'recipe.yaml', '--json');
  const seen = new Set<number>();
  const watcher = setInterval(
    () =>
      void Promise.resolve(user.home)
        .then(checkpoints)
        .then((step) => seen.add(step), Boolean),
    20,
  );
  const resumed = JSON.parse((await third.ended.finally(() => clearInterval(watcher))).stdout);
  expect([...seen].filter((step) => step > 0 && step < reached)).toEqual([]);
  expect(weights(resumed) === weights(unbroken)).toBe(true);
  expect(resumed.systems[0].scores).toEqual(unbroken.systems[0].scores);
  expect(readdirSync(join(user.home, 'scratch'))).toEqual([]);
  await expect.poll(() => processesWith(user.home), patiently).toEqual([]);
});

test('a run outlives the death of its server and of its trainer', async () => {
  const user = project(recipe({ steps: 600, validateEvery: 200 }));
  const run = user.start('run', 'recipe.yaml');
  await expect.poll(() => checkpoints(user.home), patiently).toBeGreaterThan(0);
  const [trainer] = readFileSync(`/proc/${run.child.pid}/task/${run.child.pid}/children`, 'utf8')
    .split(' ')
    .filter((pid) => pid && readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('trainer-process'));
  process.kill(Number(trainer), 'SIGKILL');
  process.kill(Number(readFileSync(join(user.home, 'temporal', 'server.pid'), 'utf8')), 'SIGKILL');
  const { code, stderr } = await run.ended;
  expect([code, stderr]).toEqual([0, expect.stringContaining('train plain: 600 steps')]);
});

test('a detached run goes on alone until it is cancelled, and keeps its checkpoint', async () => {
  const user = project(recipe({ steps: 1_000_000, validateEvery: 1_000_000 }));
  const id = (await user.command(['run', 'recipe.yaml', '--detach'])).stdout.trim();
  const status = async () => (await user.command(['status', id])).stdout;
  await expect
    .poll(status, { ...patiently, interval: 1500 })
    .toMatch(/: running\n[^]*train plain .* tokens\/s .* left/);
  expect((await user.command(['cancel', id])).stdout).toBe(`Run ${id}: cancelled\n`);
  expect(checkpoints(user.home)).toBeGreaterThan(0);
  expect((await user.command(['cancel', id])).code).toBe(2);
  await expect.poll(() => processesWith(user.home), patiently).toEqual([]);
});

test('up serves the UI and runs, also for a client that has only its address', async () => {
  const user = project({});
  const up = user.start('up');
  await expect.poll(() => up.output.stdout, patiently).toContain('UI:');
  const [, address, ui] = /Temporal: (127\.0\.0\.1:\d+)\nUI: (http:\/\/127\.0\.0\.1:\d+)/.exec(up.output.stdout)!;
  expect((await fetch(ui)).status).toBe(200);
  const { code, stderr } = await user.command(['run', 'recipe.yaml', '--until', 'clean'], {
    TEMPORAL_ADDRESS: address,
  });
  expect([code, stderr]).toEqual([0, expect.stringContaining('clean train: kept')]);
  expect(stderr).not.toMatch(/filter|No worker/);
  up.child.kill('SIGTERM');
  expect((await up.ended).code).toBe(0);
});
