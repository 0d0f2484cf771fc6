import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { detokenize, InputError, loadModel, score, startRun, tokenize } from '../../api/index.js';
import { patiently, project, system } from '../pipeline/project.js';
import { dubhashi, scratch } from '../support/index.js';

afterEach(() => void vi.unstubAllEnvs());

function trial(systems: object) {
  const made = project({ systems });
  vi.stubEnv('DUBHASHI_HOME', made.home);
  vi.stubEnv('TEMPORAL_ADDRESS', undefined);
  return { ...made, recipe: join(made.folder, 'recipe.yaml') };
}

test('tokens and scores are those of the commands', async () => {
  const line = 'क़लम की कीमत १,२५० रुपये है|';
  const { stdout } = await dubhashi(['tokenize', '--lang', 'hi'], { input: line });
  expect(`${tokenize(line, 'hi').join(' ')}\n`).toBe(stdout);
  const reference = join(scratch(), 'reference');
  writeFileSync(reference, 'क़लम की कीमत सौ रुपये है।\n');
  const [scores] = JSON.parse((await dubhashi(['score', '--ref', reference, '--json'], { input: line })).stdout);
  expect({ hypothesis: 'standard input', ...score([line], ['क़लम की कीमत सौ रुपये है।']) }).toEqual(scores);
});

test.each([
  [() => tokenize('', 'hindi' as never), 'lang cannot be hindi; expected hi, en'],
  [() => detokenize('a b' as never, 'en'), 'tokens must be an array of strings'],
  [() => score('a' as never, 'a' as never), 'hypotheses must be an array of strings'],
  [() => score([], []), 'there are no hypotheses'],
  [() => score(['a', 'b'], [['a', 'b'], ['a']]), 'needs 2 lines, and one has 1'],
  [() => score(['a'], ['a'], { metrics: ['meteor' as never] }), 'a metric cannot be meteor'],
  [() => startRun('recipe.yaml', { until: 'end' as never }), 'until cannot be end'],
  [() => startRun('absent.yaml'), 'absent.yaml: no such file'],
  [() => loadModel('./absent'), 'there is no model ./absent'],
])('a mistake is an InputError: %s', async (call, message) => {
  const error = await (async () => call())().catch((error) => error);
  expect([error instanceof InputError, error.message]).toEqual([true, expect.stringContaining(message)]);
});

test("a run's models translate as the run did, also in calls that overlap, and leave nothing behind", async () => {
  const { recipe, folder, command } = trial({
    plain: { ...system, steps: 30 },
    classic: { engine: 'phrase', tuningRounds: 0 },
  });
  const { systems } = await (await startRun(recipe)).result();
  const linesOf = (file: string) => readFileSync(file, 'utf8').split('\n').slice(0, -1);
  const sources = linesOf(join(folder, 'test.hi'));
  expect(systems).toHaveLength(2);
  for (const { model: address, translations } of systems) {
    const file = join(folder, (await command(['models', 'export', address])).stdout.trim());
    const temporary = scratch();
    vi.stubEnv('TMPDIR', temporary);
    const model = await loadModel(file);
    const calls = [model.translate(sources), model.translate(['']), model.translate([]), model.nBest([sources[0]], 2)];
    await model.close();
    expect(await Promise.all(calls)).toEqual([
      linesOf(translations.main),
      [''],
      [],
      [[expect.anything(), expect.anything()]],
    ]);
    await expect(model.translate(sources)).rejects.toThrow('closed');
    await expect(loadModel(file, { beam: 0 })).rejects.toThrow('the beam must be a whole number from 1');
    expect(readdirSync(temporary)).toEqual([]);
  }
  await expect(loadModel('plain')).rejects.toThrow(`of that system:\n${systems[0].model}`);
  writeFileSync(join(systems[0].model, 'weights.safetensors'), 'damaged');
  await expect(loadModel(systems[0].model)).rejects.toThrow('weights.safetensors');
});

test('a run that fails or is cancelled gives the cause', async () => {
  const { recipe, command } = trial({ plain: { ...system, steps: 100_000 } });
  const swapped = await startRun(recipe, { set: { 'corpus.dev.files': { hi: 'dev.en', en: 'dev.hi' } } });
  await expect(swapped.result()).rejects.toThrow(InputError);
  const run = await startRun(recipe);
  const ending = run.result().catch((error) => error.message);
  await vi.waitFor(
    async () => expect((await command(['status'])).stdout).toContain(`Run ${run.id}: running`),
    patiently,
  );
  await run.cancel();
  expect(await ending).toBe('the run was cancelled');
});
