import * as fc from 'fast-check';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { prepareSubmission } from '../../api/recipe/submit.js';
import { timingOf } from '../../cli/schedules/timing.js';
import { expandSource, matchNames, parsePattern } from '../../mt/corpus/patterns.js';
import { Store } from '../../store/store.js';
import { scratch } from '../support/index.js';

function folderWith(...names: string[]) {
  const folder = scratch();
  function add(name: string, text = name) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  for (const name of names) add(name);
  function submit(corpus: object) {
    add('recipe.yaml', stringify({ name: 'trial', source: 'hi', target: 'en', corpus }));
    return prepareSubmission(new Store(join(folder, '.home')), join(folder, 'recipe.yaml'), { set: [] });
  }
  const train = async (source: object) => (await submit({ train: [source] })).experiment.recipe.corpus.train;
  return { add, submit, train };
}

test('a glob gives one source for each file, with its options, and a new file gives a new run', async () => {
  const { add, submit, train } = folderWith('new [1]/b.csv', 'new [1]/a1.tsv', 'new [1]/a2.tsv', 'new [1]/deep/c.tsv');
  const columns = { hi: 2, en: 1 };
  expect(await train({ file: 'new [1]/*.{tsv,csv}', columns })).toEqual(
    ['a1.tsv', 'a2.tsv', 'b.csv'].map((name) => ({ file: `new [1]/${name}`, columns })),
  );
  expect(await train({ file: 'new [1]/*[0-9].tsv' })).toHaveLength(2);
  const corpus = { train: [{ file: 'new [1]/**/*.tsv' }] };
  const before = await submit(corpus);
  expect(Object.keys(before.experiment.snapshots)).toHaveLength(3);
  expect((await submit(corpus)).id).toBe(before.id);
  add('new [1]/d.tsv');
  expect((await submit(corpus)).id).not.toBe(before.id);
});

test('a folder gives all its files but the hidden, the empty and the notes', async () => {
  const { add, train } = folderWith('data/a.tsv', 'data/2027/b.tmx', 'data/.c.tsv.part', 'data/README.md');
  add('data/_SUCCESS', '');
  expect(await train({ file: 'data/' })).toEqual([{ file: 'data/2027/b.tmx' }, { file: 'data/a.tsv' }]);
});

test('line-aligned files are paired by their stars, and one without its counterpart is refused', async () => {
  const { add, train } = folderWith('hi/day1.txt', 'en/day1.txt', 'hi/day2.txt', 'en/day2.txt');
  const source = { files: { hi: 'hi/*.txt', en: 'en/*.txt' } };
  expect(await train(source)).toEqual(
    [1, 2].map((day) => ({ files: { hi: [`hi/day${day}.txt`], en: [`en/day${day}.txt`] } })),
  );
  await expect(train({ files: { hi: 'hi/*[0-9].txt', en: 'en/*[0-9].txt' } })).rejects.toThrow('must differ where');
  add('en/day3.txt');
  await expect(train(source)).rejects.toThrow(/recipe\.yaml:7: .*en\/day3\.txt has no counterpart among hi\/\*\.txt/);
});

test('any names are paired with their own counterparts, in whatever order they are listed', async () => {
  const stems = fc.uniqueArray(fc.stringMatching(/^[a-zक-ह0-9][a-zक-ह0-9 .()[\]+-]{0,8}$/), { minLength: 1 });
  const property = fc.property(stems, (names) => {
    const listed = names.flatMap((name) => [`${name}.hi`, `${name}.en`]);
    const matches = new Map(['d/*.hi', 'd/*.en'].map((glob) => [glob, matchNames(parsePattern(glob), listed)]));
    const sources = expandSource({ files: { hi: 'd/*.hi', en: 'd/*.en' } }, matches);
    const expected = names.map((name) => ({ files: { hi: [`d/${name}.hi`], en: [`d/${name}.en`] } }));
    expect(new Set(sources)).toEqual(new Set(expected));
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  [{ train: [{ file: 'none/*.tsv' }] }, 'corpus.train.0.file: no file matches none/*.tsv'],
  [{ train: [{ file: 'data' }] }, 'end its name with /'],
  [{ train: [{ file: 'data/*', sha256: 'a'.repeat(64) }] }, 'a checksum goes with one file'],
  [{ train: [{ files: { hi: 'data/*.hi', en: 'data/a.en' } }] }, 'a pattern for every language'],
  [{ train: [{ file: 'data/a.hi' }], dev: { file: 'data/*' } }, 'corpus.dev.file: only corpus.train and'],
])('%j is refused', async (corpus, message) => {
  await expect(folderWith('data/a.hi', 'data/a.en').submit(corpus)).rejects.toThrow(message);
});

test('too many matches are refused before any is read', async () => {
  const { train } = folderWith(...Array.from({ length: 501 }, (_, i) => `data/${i}.tsv`));
  await expect(train({ file: 'data/' })).rejects.toThrow('may match 500 files');
});

test('an interval is counted from midnight in its time zone', () => {
  const offset = (every: string, timezone: string) =>
    timingOf({ every, timezone }, new Date('2027-01-15T12:00:00.700Z')).spec.intervals![0].offset;
  const hours = [offset('1d', 'Asia/Kolkata'), offset('6 hours', 'Asia/Kolkata'), offset('1d', 'America/New_York')];
  expect(hours.map((milliseconds) => Number(milliseconds) / 3_600_000)).toEqual([18.5, 0.5, 5]);
  for (const every of ['90', '0s', '500ms', '-1h', 'daily']) {
    expect(() => timingOf({ every })).toThrow('such as 30m, 6h or 1d');
  }
  expect(() => timingOf({ every: '1h', timezone: 'Asia/Delhi' })).toThrow('such as Asia/Kolkata');
});
