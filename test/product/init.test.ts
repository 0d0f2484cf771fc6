import { Ajv } from 'ajv';
import * as fc from 'fast-check';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { loadRecipe } from '../../api/recipe/load.js';
import { recipeText } from '../../cli/init/template.js';
import { packagePath } from '../../mt/io/compiled.js';
import { dubhashi, scratch } from '../support/index.js';

const [HI, EN, TSV] = ['यह एक घर है।\n', 'This is a house.\n', 'This is a house.\tयह एक घर है।\n'];
const pair = (hi: string, en: string | string[]) => ({ files: { hi, en } });

async function init(files: Record<string, string | Buffer>, ...args: string[]) {
  const cwd = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  const ended = await dubhashi(['init', ...args], { cwd });
  const file = join(cwd, ended.stdout.trim());
  return { ...ended, cwd, file, recipe: async () => (await loadRecipe(file)).recipe };
}

test("a folder's files are sorted into their parts, and the others are left alone", async () => {
  const { recipe, stderr } = await init({
    ...{
      'train.hi': HI,
      'train.en': EN,
      'more pairs.tsv': TSV,
      'Valid.HI.gz': gzipSync(HI),
      'Valid.EN.gz': gzipSync(EN),
    },
    ...{ 'newstest2014.hi': HI, 'newstest2014.en.0': EN, 'newstest2014.en.1': EN, 'mono.en': EN, 'mono.hi': HI },
    ...{
      'hi_hdtb-ud-train.conllu': '',
      'hi_hdtb-ud-dev.conllu': '',
      'hi_hdtb-ud-test.conllu': '',
      'en_ewt.conllu': '',
    },
    ...{ 'README.en': EN, 'notes.txt': EN, 'package.json': '{}', 'news-hi.tar': '' },
  });
  const { corpus, analyser, systems } = await recipe();
  expect(corpus.train).toEqual([{ file: 'more pairs.tsv' }, pair('train.hi', 'train.en')]);
  expect(corpus.dev).toEqual(pair('Valid.HI.gz', 'Valid.EN.gz'));
  expect(corpus.test).toEqual({ main: pair('newstest2014.hi', ['newstest2014.en.0', 'newstest2014.en.1']) });
  expect(corpus.monolingual).toEqual([{ file: 'mono.en' }]);
  expect(analyser).toEqual({ treebank: { train: 'hi_hdtb-ud-train.conllu', dev: 'hi_hdtb-ud-dev.conllu' } });
  expect(Object.keys(systems)).toEqual(['classic', 'plain', 'factored']);
  expect(stderr).toContain('dev: Valid.HI.gz, Valid.EN.gz');
});

test('named files are told apart by their content, and are found from where the recipe is', async () => {
  const files = { 'train/a.txt': EN, 'train/b.txt': HI, 'dev/pairs.txt': TSV.replace('\t', ';'), 'out/x': '' };
  const given = Object.keys(files).slice(0, 3);
  const { source, corpus } = await (await init(files, ...given, '--source', 'en', '--out', 'out/r.yaml')).recipe();
  expect([source, corpus.train, corpus.dev]).toEqual([
    'en',
    [pair('../train/b.txt', '../train/a.txt')],
    { file: '../dev/pairs.txt' },
  ]);
});

test('with no files there is a recipe to fill in, whose commented keys are right too', async () => {
  const { file, stderr, recipe } = await init({});
  expect(stderr).toContain('No training files were found');
  writeFileSync(
    file,
    readFileSync(file, 'utf8').replace(/# (?= *(dev|test|main|monolingual|analyser|treebank|factored):)/g, ''),
  );
  expect(await recipe()).toMatchObject({
    corpus: {
      dev: pair('dev.hi', 'dev.en'),
      test: { main: pair('test.hi', 'test.en') },
      monolingual: [{ file: 'mono.en' }],
    },
    systems: { factored: { engine: 'neural' } },
  });
});

test.each([
  [{ 'recipe.yaml': 'mine' }, [], 'recipe.yaml is there already'],
  [{ 'train.hi': HI }, [], 'no English side was found'],
  [{}, ['corpus.tsv'], 'there is no file or folder corpus.tsv'],
])('a mistake is refused, and nothing is written: %j', async (files, args, message) => {
  const { code, stderr, cwd } = await init(files, ...args);
  expect([code, stderr, readdirSync(cwd)]).toEqual([2, expect.stringContaining(message), Object.keys(files)]);
});

test('any name of a file stays text', async () => {
  const name = fc.string({ unit: fc.constantFrom(...'aक :#,[]{}\'"\n\\-&!1'), minLength: 1 });
  const property = fc.property(name, name, (hi, en) => {
    const found = {
      train: [[hi, en]],
      dev: [],
      test: [[`${hi}a`], [`${en}b`]],
      monolingual: [],
      treebank: { train: [], dev: [] },
    };
    const { corpus } = parse(recipeText('recipe.yaml', found, { source: 'hi', target: 'en' }));
    expect([corpus.train, Object.values(corpus.test)]).toEqual([
      [pair(hi, en)],
      [{ file: `${hi}a` }, { file: `${en}b` }],
    ]);
  });
  await fc.assert(property, { seed: 1 });
});

test('the schema that the recipe names takes it and the ready recipes, and refuses a misspelt key', async () => {
  const { cwd, file } = await init({ 'train.hi': HI, 'train.en': EN });
  const text = readFileSync(file, 'utf8');
  const [, schema] = /^# yaml-language-server: \$schema=(.*)/.exec(text)!;
  const valid = new Ajv({ strict: false }).compile(JSON.parse(readFileSync(join(cwd, schema), 'utf8')));
  const ready = readdirSync(packagePath('recipes')).map((name) => readFileSync(packagePath(`recipes/${name}`), 'utf8'));
  for (const recipe of [text, ...ready])
    expect(valid(parse(recipe, { merge: true })), JSON.stringify(valid.errors)).toBe(true);
  expect(valid(parse(text.replace('preset:', 'presets:')))).toBe(false);
});
