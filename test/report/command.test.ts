import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { hashFile } from '../../store/hash.js';
import { joinEmbeddedServer } from '../../workers/embedded.js';
import type { RunResult } from '../../workflows/run-state.js';
import { patiently, project, runIdIn, system } from '../pipeline/project.js';
import { withReport } from './support.js';

const user = project({
  baseline: 'classic',
  systems: {
    monotone: { engine: 'phrase', reordering: [], tuningRounds: 0 },
    classic: { engine: 'phrase', tuningRounds: 1 },
  },
});
let run: RunResult;

beforeAll(async () => {
  // Held open, so that each command need not start it again.
  const server = await joinEmbeddedServer(user.home);
  run = await user.run();
  return server.release;
});

test('a run ends with intervals and differences from its baseline, and --table gives the same', async () => {
  const [{ baseline, systems }] = run.results!;
  expect([baseline, ...systems.map(({ bleu }) => bleu.score)]).toEqual([
    'classic',
    ...run.systems.map(({ scores }) => scores.main.bleu),
  ]);
  expect(systems[0].bleu.difference!.value).toBeCloseTo(systems[0].bleu.score - systems[1].bleu.score, 9);
  const { stdout } = await user.command(['status', run.run]);
  expect(stdout).toMatch(/^monotone +[\d.]+ +\[[\d.]+, [\d.]+\] +[+-][\d.]+ \((not significant|p [=≤] 0\.\d+)\)/m);
  expect(stdout).toMatch(/^classic +[\d.]+ +\[.*?\] +baseline/m);
  expect(JSON.parse((await user.command(['report', run.run, '--table', 'json'])).stdout)).toEqual(run.results);
});

test('the report is written again as it was, and holds what is needed to repeat the run', async () => {
  const written = await hashFile(run.report);
  rmSync(run.report);
  expect(await user.command(['report', run.run])).toEqual({ code: 0, stdout: `${run.report}\n`, stderr: '' });
  expect(await hashFile(run.report)).toBe(written);
  await withReport(run.report, async (page) => {
    const repeat = await page.locator('#repeat').textContent();
    expect(repeat).toContain(`train.hi${await hashFile(join(user.folder, 'train.hi'))}`);
    expect(repeat).toContain(`Node.js${process.versions.node}`);
    expect(await page.locator('.reordering').count()).toBe(2);
    expect((await page.locator('figcaption').allTextContents()).join()).toMatch(
      /Word accuracy.*while tuning.*lengths in Hindi/,
    );
    user.write('resolved.yaml', (await page.locator('#repeat pre').textContent())!);
  });
  expect(runIdIn((await user.command(['run', 'resolved.yaml'])).stderr)).toBe(run.run);
});

test('there is a report while a run goes on, and after it is killed, cancelled or has failed', async () => {
  const slow = JSON.stringify({ ...system, steps: 25_000, validateEvery: 5, patience: 100_000 });
  const started = user.start('run', 'recipe.yaml', '--set', `systems.slow=${slow}`);
  await expect.poll(() => started.output.stderr, patiently).toContain('slow.1 step 10:');
  const id = runIdIn(started.output.stderr);
  const page = async (id: string) => readFileSync((await user.command(['report', id])).stdout.trim(), 'utf8');
  const shown = (state: string) =>
    new RegExp(` · ${state}</p>[^]*\\[[\\d.]+, [\\d.]+\\][^]*Training loss[^]*What cleaning dropped`);
  expect(await page(id)).toMatch(shown('running'));
  started.child.kill('SIGKILL');
  await started.ended;
  expect(await page(id)).toMatch(shown('interrupted'));
  await user.command(['cancel', id]);
  expect(await page(id)).toMatch(shown('cancelled'));

  user.write('dev.en', 'One line.\n');
  const failed = runIdIn((await user.command(['run', 'recipe.yaml'])).stderr);
  expect(await page(failed)).toMatch(/This run failed: [^<]*dev\.en has 1/);
  const refusal = { code: 2, stdout: '', stderr: expect.stringContaining('has scored no system') };
  expect(await user.command(['report', failed, '--table', 'csv'])).toMatchObject(refusal);
});
