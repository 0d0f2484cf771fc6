// Whole runs, with a real Temporal server and a real S3 server.
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { syntheticPairs } from '../../mt/corpus/synthetic/index.js';
import { hashFile } from '../../store/hash.js';
import { fileName } from '../../store/local-files.js';
import { Store } from '../../store/store.js';
import type { RunResult } from '../../workflows/run-state.js';
import { computed, patiently, project, system } from '../pipeline/project.js';
import { scratch, startDubhashi } from '../support/index.js';
import { flipBit, names, useS3 } from './support.js';

const s3 = useS3();
const scores = ({ systems }: RunResult) => systems.map((found) => found.scores);
const weights = ({ systems }: RunResult) => hashFile(join(systems[0].model, 'weights.safetensors'));

function smallProject(systems: object) {
  const user = project({ systems });
  const pairs = syntheticPairs('train').slice(0, 300);
  for (const lang of ['hi', 'en'] as const)
    user.write(`train.${lang}`, pairs.map((pair) => `${pair[lang]}\n`).join(''));
  return user;
}

test('workers and commands that share only Temporal and S3 do no work twice, mend damage and prune', async () => {
  const user = smallProject({ plain: { ...system, steps: 40, validateEvery: 20 } });
  const { connection } = await user.client();
  const shared = {
    TEMPORAL_ADDRESS: (connection as unknown as { options: { address: string } }).options.address,
    DUBHASHI_STORE: s3.url(),
    NO_PROXY: '*',
  };
  const store = new Store(scratch(), shared.DUBHASHI_STORE);
  const workerHomes = [scratch(), scratch()];
  for (const home of workerHomes) {
    const { child, ended } = startDubhashi(['worker'], { env: { ...shared, DUBHASHI_HOME: home } });
    onTestFinished(async () => void (child.kill('SIGKILL'), await ended));
  }
  async function command(home: string, ...args: string[]) {
    const { code, stdout, stderr } = await user.command(args, { ...shared, DUBHASHI_HOME: home });
    expect(code, stderr).toBe(0);
    return stdout;
  }
  const run = async (home: string, ...settings: string[]): Promise<RunResult> =>
    JSON.parse(await command(home, 'run', 'recipe.yaml', '--json', ...settings.flatMap((one) => ['--set', one])));

  const homes = [scratch(), scratch()];
  const [first, twin] = await Promise.all([run(homes[0]), run(homes[1], 'name=twin')]);
  expect([...computed(first), ...computed(twin)].sort()).toEqual(
    first.stages.map(({ name, subject }) => `${name} ${subject}`).sort(),
  );
  expect([scores(twin), await weights(twin)]).toEqual([scores(first), await weights(first)]);
  for (const [i, { report, systems }] of [first, twin].entries())
    for (const path of [report, systems[0].model, systems[0].translations.main])
      expect([path.startsWith(homes[i]), existsSync(path)]).toEqual([true, true]);
  expect(
    workerHomes.flatMap((home) => readdirSync(home)).filter((name) => !['cache', 'hashes', 'scratch'].includes(name)),
  ).toEqual([]);

  // The weights rot unseen, so their record is believed, and the damage shows only in the stage that reads them.
  await s3.rot(store, fileName(await weights(first)));
  for (const home of workerHomes) rmSync(join(home, 'cache'), { recursive: true, force: true });
  const mended = await run(scratch(), 'name=mended', 'systems.plain.beam=2');
  expect(computed(mended)).toEqual(expect.arrayContaining(['train plain', 'translate main with plain']));
  expect(await weights(mended)).toBe(await weights(first));

  // No stage of a cached run reads its translation, so it is the command that finds this one out.
  const translation = await hashFile(mended.systems[0].translations.main);
  await s3.rot(store, fileName(translation));
  const again = await run(scratch(), 'name=mended', 'systems.plain.beam=2');
  expect(await hashFile(again.systems[0].translations.main)).toBe(translation);

  const sheet = join(scratch(), 'sheet.csv');
  writeFileSync(sheet, await command(scratch(), 'rate', first.run, '--sentences', '2', '--rater', 'one', '--export'));
  const other = await run(scratch(), 'name=other', 'systems.plain.steps=2');
  const before = await names(store, 'files/');
  expect(await command(homes[0], 'prune')).toContain('Nothing to remove');
  const foreseen = await command(homes[0], 'prune', '--keep-days', '0', '--keep', mended.run, '--dry-run');
  expect(foreseen).toMatch(/other-\w+ +no\nmended-\w+ +yes: named\n[^]*Would free [\d.]+ [kM]B in s3:/);
  expect(foreseen).toMatch(/trial-\w+ +yes: rated/);
  expect(await names(store, 'files/')).toEqual(before);
  expect(await command(homes[0], 'prune', '--keep-days', '0', '--keep', mended.run)).toBe(
    foreseen.replace('Would free', 'Freed'),
  );
  expect(await names(store, 'files/')).not.toContain(fileName(await weights(other)));

  const elsewhere = scratch();
  const report = (await command(elsewhere, 'report', first.run)).trim();
  expect([report.startsWith(elsewhere), existsSync(report), readdirSync(join(elsewhere, 'models')).length]).toEqual([
    true,
    true,
    1,
  ]);
  const pruned = await user.command(['report', other.run], { ...shared, DUBHASHI_HOME: elsewhere });
  expect([pruned.code, pruned.stderr]).toEqual([2, expect.stringContaining('have been pruned')]);
});

test('on a folder, an open run outlasts prune, a damaged checkpoint and a damaged file, and loads no AWS SDK', async () => {
  const user = smallProject({ plain: { ...system, steps: 240, validateEvery: 20, patience: 100 } });
  const store = new Store(user.home, '');
  const manifests = async () => (await names(store, 'checkpoints/')).filter((name) => name.endsWith('manifest.json'));
  const stopped = user.start('run', 'recipe.yaml');
  await expect.poll(async () => (await manifests()).length, patiently).toBeGreaterThan(1);
  stopped.child.kill('SIGTERM');
  expect((await stopped.ended).stderr).toContain('interrupted');

  // As release 0.1 would have left it: no pins, and a plain folder for a checkpoint.
  rmSync(join(user.home, 'pins'), { recursive: true });
  const step = (name: string) => Number(name.split('/')[2]);
  const [older, newer] = (await manifests()).sort((a, b) => step(a) - step(b)).map((name) => join(user.home, name));
  const filesOf = (manifest: string): Record<string, string> => JSON.parse(readFileSync(manifest, 'utf8')).files;
  for (const [name, hash] of Object.entries(filesOf(older)))
    renameSync(join(older, '..', hash), join(older, '..', name));
  rmSync(older);
  expect((await user.command(['prune', '--keep-last', '0'])).stdout).toMatch(/yes: open\n\nNothing to remove/);

  flipBit(join(newer, '..', filesOf(newer)['network.safetensors']));
  const hook = join(scratch(), 'no-sdk.cjs');
  writeFileSync(
    hook,
    `process.on('exit', () => Object.keys(require.cache).some((path) => path.includes('@aws-sdk')) && console.error('SDK loaded'))`,
  );
  const { code, stdout, stderr } = await user.command(['run', 'recipe.yaml', '--json'], {
    NODE_OPTIONS: `--require ${hook}`,
  });
  expect([code, stderr.match(/The checkpoint .* is damaged|SDK loaded/g)]).toEqual([
    0,
    [expect.stringContaining(join(newer, '..'))],
  ]);
  const resumed: RunResult = JSON.parse(stdout);

  const trained = await weights(resumed);
  flipBit(store.local.path(trained));
  rmSync(resumed.systems[0].model, { recursive: true });
  const unbroken = await user.run();
  expect([computed(unbroken), await weights(unbroken), scores(unbroken)]).toEqual([
    ['train plain'],
    trained,
    scores(resumed),
  ]);

  expect((await user.command(['prune', '--keep', 'absent'])).code).toBe(2);
  expect((await user.command(['prune', '--keep-last', '0'])).stdout).toMatch(/ no\n\nFreed/);
  expect([existsSync(store.local.path(trained)), await weights(unbroken)]).toEqual([false, trained]);
});
