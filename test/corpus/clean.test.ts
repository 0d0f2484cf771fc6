import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cleanCorpus } from '../../mt/corpus/clean.js';
import { droppedFile } from '../../mt/corpus/filter.js';
import { FingerprintSet } from '../../mt/corpus/fingerprint.js';
import { holdOut } from '../../mt/corpus/hold-out.js';
import { filterByLength } from '../../mt/corpus/length.js';
import { holdOutSchema, prepareSchema } from '../../mt/corpus/options.js';
import { corpusStats } from '../../mt/corpus/stats.js';
import { scratch } from '../support/index.js';
import { corpusOf, HI_EN, importFile, PAIRS, pairsIn, refusal, textsIn } from './support.js';

const DEFAULTS = prepareSchema.parse({});
const droppedRows = (folder: string) =>
  readFileSync(droppedFile(folder), 'utf8')
    .split('\n')
    .slice(1, -1)
    .map((row) => row.split('\t'));

async function clean(pairs: string[][], heldOut: string[] = [], options = DEFAULTS) {
  const folder = scratch();
  const report = await cleanCorpus([await corpusOf(pairs)], heldOut, HI_EN, options, folder);
  return { folder, report };
}

test.each([
  ['empty', '', 'Nothing here.'],
  ['empty', 'कुछ नहीं', ' \u200b'],
  ['markup', '<b>नाम</b> लिखें', 'Enter a name'],
  ['markup', 'यहाँ दबाएँ', 'Click <a href="x">here'],
  ['markup', 'नाम लिखें', 'Enter a < b > name < / b >'],
  ['nonText', '१२३', '123'],
  ['nonText', '*** क --- !!!', '*** a --- !!!'],
  ['untranslated', 'Open file', 'open file.'],
  ['wrongScript', 'Yah ghar hai', 'This is a house'],
  ['wrongScript', 'यह घर है', 'यह एक मकान है'],
  ['numbers', 'वह १९७५ में आया', 'He came in 1974'],
  ['numbers', 'इसका दाम 10 रुपये है', 'It costs 100 rupees'],
  ['numbers', '2001 में 5 लोग आए', 'In 2001, 7 people came'],
  ['duplicate', 'राम  घर जाता है |', 'Ram goes home. '],
])('%s drops %j and %j, and keeps its file and line', async (rule, hi, en) => {
  const { folder, report } = await clean([...PAIRS, [hi, en]]);
  expect(report).toMatchObject({ read: 4, kept: 3, dropped: { [rule]: 1 } });
  expect(droppedRows(folder)).toEqual([[rule, 'a.hi', '4', hi, en]]);
  expect(await textsIn(folder)).toEqual(PAIRS);
});

test.each([
  ['उसके २५ साल', 'His 25 years'],
  ['दाम १,२५,००० है', 'The price is 125,000'],
  ['कुल 18 लाख बच्चे', 'In all 1.8 million children'],
  ['21 जुलाई, 356 को', 'On July 21, 356'],
  ['पाँच लोग 2001 में', '5 people in 2001'],
  ['४८२ ईसा पूर्व', '482 BC'],
  ['"नहीं!"', '"No!"'],
  ['मैं Google Chrome चलाता हूँ 🙂', 'I use Google Chrome 🙂'],
  [
    'चिह्न | ||| @@ &amp; <s> </s> <unk> [x] सादा पाठ ही माने जाते हैं',
    'The marks | ||| @@ &amp; <s> </s> <unk> [x] count as plain text here',
  ],
  ['यदि क < ख और ख > ग', 'if a < b and b > c'],
  ['राम घर जाता है।', 'Ram is going home.'],
])('%j and %j are kept', async (hi, en) => {
  expect((await clean([...PAIRS, [hi, en]])).report.kept).toBe(4);
});

test('a rule can be switched off', async () => {
  const { report } = await clean([...PAIRS, ...PAIRS], [], prepareSchema.parse({ rules: { duplicate: false } }));
  expect(report.kept).toBe(6);
});

test('a pair that shares either side with a held-out set is dropped, case and punctuation aside', async () => {
  const heldOut = await corpusOf([
    ['राम घर जाता है', 'Other words'],
    ['और शब्द', 'it is very hot today'],
    ['', ''],
  ]);
  const { folder, report } = await clean(PAIRS, [heldOut]);
  expect(report.dropped.overlap).toBe(2);
  expect(await textsIn(folder)).toEqual([PAIRS[1]]);
});

test('each reference of a training corpus is a pair', async () => {
  const { folder } = await importFile('hi\ten1\ten2\nएक\tone\ta single\nदो\ttwo\t\n');
  const out = scratch();
  await cleanCorpus([folder], [], HI_EN, DEFAULTS, out);
  expect(await textsIn(out)).toEqual([
    ['एक', 'one'],
    ['एक', 'a single'],
    ['दो', 'two'],
  ]);
});

test('dropping everything stops, with the count per rule', async () => {
  expect(
    await refusal(
      clean([
        ['', 'one'],
        ['same', 'same'],
      ]),
    ),
  ).toMatch(/all 2 .*empty 1.*untranslated 1/);
});

test('the length filter counts tokens, and traces a pair through cleaning to its first line', async () => {
  const pairs = [
    ['', ''],
    ['क '.repeat(12), 'a '.repeat(13)],
    ['क', 'a '.repeat(8)],
    PAIRS[0],
    ['नमस्ते', 'How do you do?'],
  ];
  const out = scratch();
  const report = await filterByLength((await clean(pairs)).folder, HI_EN, { maxLength: 12, ratio: 3 }, out);
  expect(report).toEqual({ read: 4, kept: 2, dropped: { maxLength: 1, ratio: 1 } });
  expect(droppedRows(out).map((row) => row.slice(0, 3))).toEqual([
    ['maxLength', 'a.hi', '2'],
    ['ratio', 'a.hi', '3'],
  ]);
  expect((await pairsIn(out))[0]).toEqual({ texts: ['राम घर जाता है ।', 'Ram goes home .'], file: 'a.hi', line: 4 });
});

const numbered = (count: number) => Array.from({ length: count }, (_, i) => [`वाक्य संख्या ${i}`, `sentence number ${i}`]);

async function heldOut(pairs: string[][], part: 'dev' | 'test') {
  const folder = scratch();
  await holdOut([await corpusOf(pairs)], part, holdOutSchema.parse({}), folder);
  return { folder, sources: (await textsIn(folder)).map(([hi]) => hi) };
}

test('a held-out pair stays on its side as the corpus grows, and leaves training', async () => {
  const [small, large] = [numbered(5000), numbered(10_000).reverse()];
  const [dev, test] = [await heldOut(small, 'dev'), await heldOut(small, 'test')];
  for (const { sources } of [dev, test]) expect(Math.abs(sources.length - 100)).toBeLessThan(35);
  expect(dev.sources.filter((hi) => test.sources.includes(hi))).toEqual([]);
  const old = new Set(small.map(([hi]) => hi));
  expect((await heldOut(large, 'dev')).sources.filter((hi) => old.has(hi)).reverse()).toEqual(dev.sources);
  const { report } = await clean(small, [dev.folder, test.folder]);
  expect(report.dropped.overlap).toBe(dev.sources.length + test.sources.length);
});

test('a tiny corpus still gives a pair to each set', async () => {
  const [dev, test] = [await heldOut(PAIRS, 'dev'), await heldOut(PAIRS, 'test')];
  expect(new Set([...dev.sources, ...test.sources]).size).toBe(2);
});

test('the set of fingerprints keeps its members as it grows', () => {
  const set = new FingerprintSet();
  const prints = Array.from({ length: 5000 }, (_, i) => (i + 1) * (2 ** 40 + 64));
  expect(prints.filter((print) => set.add(print))).toHaveLength(5000);
  expect(prints.filter((print) => set.add(print))).toHaveLength(0);
});

test('statistics', async () => {
  const train = await corpusOf([
    ['क ख', 'constructor a'],
    ['क ख ग ।', '__proto__ a'],
  ]);
  const stats = await corpusStats(train, { main: await corpusOf([['क घ घ।', 'a toString']]) }, HI_EN);
  expect(stats.train).toEqual({
    pairs: 2,
    source: { tokens: 6, vocabulary: 4, meanLength: 3, lengthDeviation: 1, histogram: [0, 0, 1, 0, 1] },
    target: { tokens: 4, vocabulary: 3, meanLength: 2, lengthDeviation: 0, histogram: [0, 0, 2] },
  });
  expect(stats.test.main).toMatchObject({
    pairs: 1,
    source: { tokens: 4, unknownRate: 0.5 },
    target: { unknownRate: 0.5 },
  });
});
