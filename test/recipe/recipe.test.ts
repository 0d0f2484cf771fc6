import * as fc from 'fast-check';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { loadRecipe } from '../../api/recipe/load.js';
import { packagePath } from '../../mt/io/compiled.js';
import { slug } from '../../mt/slug.js';
import { dubhashi, scratch } from '../support/index.js';

const RECIPE = `name: trial
source: hi
target: en
corpus:
  train:
    - files: { hi: train.hi, en: train.en }
systems:
  plain: &plain
    engine: neural
    steps: 10
  again: *plain
`;

function saved(text: string) {
  const file = join(scratch(), 'recipe.yaml');
  writeFileSync(file, text);
  return file;
}
const load = async (text: string, ...settings: string[]) => (await loadRecipe(saved(text), settings)).recipe;

test.each([
  ['CRLF', RECIPE.replaceAll('\n', '\r\n')],
  ['a BOM', `\uFEFF${RECIPE}`],
  ['no final newline', RECIPE.trimEnd()],
  ['comments, blank lines and a document mark', `# A title\n\n---\n${RECIPE.replaceAll('\n', '  \n\n')}`],
  [
    'other letter case',
    RECIPE.replace('source: hi', 'Source: HI').replace('{ hi:', '{ HI:').replace('neural', 'Neural'),
  ],
  ['no-break spaces', RECIPE.replace(/(?<=^ *|:) /gm, '\u00a0')],
  ['a merge key', RECIPE.replace('again: *plain', 'again: { <<: *plain }')],
  ['a section whose lines are commented out', `${RECIPE}prepare:\n  # lowercase: true\n`],
])('a recipe with %s reads as the clean one', async (_, text) => {
  expect(await load(text)).toEqual(await load(RECIPE));
});

test.each([
  ['steps: 10', 'stpes: 10', 'recipe.yaml:10: systems.plain.stpes: unknown key; did you mean steps?'],
  ['corpus:', 'corpora:', 'recipe.yaml:4: corpora: unknown key; did you mean corpus?'],
  ['target: en', 'target: en\nTarget: hi', 'recipe.yaml:4: Target: unknown key'],
  ['    steps: 10', 'steps: 10\nx:', 'steps: unknown key; did you mean systems.NAME.steps?'],
  ['steps: 10', 'maxLength: 80', 'systems.plain.maxLength: unknown key; did you mean prepare.maxLength?'],
  ['- files', '- fils', 'recipe.yaml:6: corpus.train.0.fils: unknown key; did you mean files?'],
  ['hi: train.hi', 'hin: train.hi', 'corpus.train.0.files.hin: unknown key; did you mean hi?'],
  ['train.hi', '{ url: "https://a.example", sha265: x }', 'files.hi.sha265: unknown key; did you mean sha256?'],
  ['steps: 10', 'factors: [poss]', 'systems.plain.factors.0: cannot be "poss"; did you mean pos?'],
  ['engine: neural', 'engine: rules', 'systems.plain.engine: cannot be "rules"; expected neural'],
  ['steps: 10', 'steps: many', 'systems.plain.steps: expected number, received string'],
  ['source: hi\n', '', 'source: is missing'],
  ['target: en', 'target: hi', 'recipe.yaml:3: target: the target language must differ'],
  ['steps: 10', 'factors: [pos]', 'systems.plain.factors: pos, morph and lemma need'],
  ['steps: 10', 'heads: 3', 'systems.plain.heads: the width 256 must be a multiple'],
  [
    'steps: 10',
    'factors: [subwordTag]\n    factorWidths: { subwordTag: 256 }',
    ':11: systems.plain.factorWidths: the factors take 256 of 256',
  ],
  ['steps: 10', 'factors: [subwordTag]\n    units: word', 'subwordTag needs `units: subword`'],
  [
    'train.en',
    '"${NO_SUCH_VARIABLE}"',
    'recipe.yaml:6: corpus.train.0.files.en: the environment variable NO_SUCH_VARIABLE is not set',
  ],
  ['    steps', '\tsteps', 'recipe.yaml:10: Tabs are not allowed'],
  ['target: en', 'source: en', 'recipe.yaml:3: Map keys must be unique'],
])('%j changed to %j is refused with its place and cause', async (from, to, message) => {
  await expect(load(RECIPE.replace(from, to))).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(message),
  });
});

test('variables are read from the environment, inside braces too, and their values stay text', async () => {
  vi.stubEnv('FOLDER', '/data: {a}, #b');
  vi.stubEnv('STEPS', '77');
  const recipe = await load(RECIPE.replace('train.hi', '${FOLDER}/train.hi').replace('steps: 10', 'steps: ${STEPS}'));
  expect(recipe.corpus.train[0].files!.hi).toBe('/data: {a}, #b/train.hi');
  expect(recipe.systems.plain.steps).toBe(77);
});

test('settings add, change and remove keys, in one place only', async () => {
  const settings = ['systems.plain.steps=7', 'prepare.lowercase=true', 'corpus.train.1={ file: more.tsv }'];
  expect(await load(RECIPE, ...settings)).toMatchObject({
    systems: { plain: { steps: 7 }, again: { steps: 10 } },
    prepare: { lowercase: true },
    corpus: { train: [{}, { file: 'more.tsv' }] },
  });
  expect(Object.keys((await load(RECIPE, 'systems.plain=null')).systems)).toEqual(['again']);
  await expect(load(RECIPE, 'systems.plain.step=7')).rejects.toThrow(
    '--set: systems.plain.step: unknown key; did you mean steps?',
  );
  await expect(load(RECIPE, 'steps')).rejects.toThrow('expected PATH=VALUE');
});

test('* in a setting stands for every key', async () => {
  expect((await load(RECIPE, 'systems.*.steps=7')).systems).toMatchObject({ plain: { steps: 7 }, again: { steps: 7 } });
  await expect(load(RECIPE, 'sistems.*.steps=7')).rejects.toThrow('the recipe has nothing for * to match');
});

test('the published recipe has its twelve systems, and runs when its data and size are replaced', async () => {
  const path = packagePath('recipes/factors.yaml');
  const { systems } = (await loadRecipe(path)).recipe;
  expect(new Set(Object.values(systems).map(({ units, factors }) => `${units} ${factors}`)).size).toBe(12);
  for (const system of Object.values(systems))
    expect(system).toMatchObject({ preset: 'base', optimiser: 'adam', dropout: 0.3 });
  const settings = [
    'corpus={ train: [{ synthetic: dev }], dev: { synthetic: test } }',
    'corpus.test.main={ synthetic: test }',
    'analyser.treebank={ train: { synthetic: dev } }',
    'systems.*.preset=tiny',
  ];
  const args = ['run', path, ...settings.flatMap((setting) => ['--set', setting]), '--until', 'encode', '--json'];
  const { stdout } = await dubhashi(args, { env: { DUBHASHI_HOME: scratch(), TEMPORAL_ADDRESS: undefined } });
  expect(JSON.parse(stdout).stages.filter(({ name }) => name === 'encode')).toHaveLength(12);
});

test.each(['hi-en', 'en-hi'])('the IIT Bombay recipe for %s is valid', async (direction) => {
  const { source, target } = (await loadRecipe(packagePath(`recipes/iitb-${direction}.yaml`))).recipe;
  expect(`${source}-${target}`).toBe(direction);
});

test('a missing file is refused before any work', async () => {
  const folder = join(saved(RECIPE), '..');
  for (const name of ['train.hi', 'train.eng']) writeFileSync(join(folder, name), 'x\n');
  const { code, stderr } = await dubhashi(['run', 'recipe.yaml'], { cwd: folder, env: { DUBHASHI_HOME: undefined } });
  expect(code).toBe(2);
  expect(stderr).toMatch(
    /recipe\.yaml:6: corpus\.train\.0\.files\.en: there is no file .*train\.en; the nearest name there is train\.eng/,
  );
  expect(existsSync(join(folder, '.dubhashi'))).toBe(false);
});

test.each(['recipes/starter.yaml', 'bench/verses.yaml'])('%s is a valid recipe', async (path) => {
  vi.stubEnv('DUBHASHI_TEST_DATA', '/data');
  expect((await loadRecipe(packagePath(path))).recipe.systems.factored.factors).toEqual(['subwordTag', 'pos', 'morph']);
});

test('any name is kept, and its slug is safe in a path and unlike any other', async () => {
  expect((await load(RECIPE.replace('trial', '2024'))).name).toBe('2024');
  expect(['subwordTag+pos', 'हिंदी', 'a b', '../x'].map(slug)).toEqual([
    'subwordTag+pos',
    'हिंदी',
    ...[/^a-b-\w+$/, /^x-\w+$/].map((form) => expect.stringMatching(form)),
  ]);
  const names = fc.uniqueArray(
    fc.oneof(fc.string({ minLength: 1 }), fc.string({ unit: 'binary', minLength: 1, maxLength: 99, size: 'max' })),
  );
  await fc.assert(
    fc.property(names, (given) => {
      expect(new Set(given.map(slug)).size).toBe(given.length);
      for (const name of given) expect(slug(name)).toMatch(/^[\p{L}\p{N}][^\s./\\]{0,43}$/u);
    }),
    { seed: 1 },
  );
});

test('a misspelt system in a setting is named, and a whole new one is added', async () => {
  await expect(load(RECIPE, 'systems.plane.steps=5')).rejects.toThrow(/^--set: systems.plane: .*did you mean plain\?$/);
  expect((await load(RECIPE, 'systems.new.beam=5', 'systems.new.engine=phrase')).systems.new.beam).toBe(5);
});

test.each(['एक पंक्ति\nदूसरी\n', '"one" line\nand: "another" one\n'])(
  'a corpus given as the recipe is told so',
  async (text) => {
    const file = join(scratch(), 'train.hi');
    writeFileSync(file, text);
    await expect(loadRecipe(file)).rejects.toThrow('train.hi is not a recipe');
  },
);
