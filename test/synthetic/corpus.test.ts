import { expect, test } from 'vitest';
import { sampleClause } from '../../mt/corpus/synthetic/clause-sampler.js';
import { englishSentence } from '../../mt/corpus/synthetic/english.js';
import { hindiSentence } from '../../mt/corpus/synthetic/hindi.js';
import { syntheticPairs, syntheticTreebank } from '../../mt/corpus/synthetic/index.js';
import { Random } from '../../mt/random.js';

const [train, dev, held] = (['train', 'dev', 'test'] as const).map(syntheticPairs);
const treebanks = (['train', 'dev'] as const).map(syntheticTreebank);
const texts = (treebank: string) => [...treebank.matchAll(/^# text = (.*)$/gm)].map((match) => match[1]);
const words = (sentence: string) => sentence.slice(0, -1).toLowerCase().split(' ');

test('no Hindi sentence is in two parts of the corpus and treebank', () => {
  const parts = [...[train, dev, held].map((pairs) => pairs.map(({ hi }) => hi)), ...treebanks.map(texts)];
  expect(parts.map((part) => part.length)).toEqual([6000, 200, 200, 1000, 200]);
  expect(new Set(parts.flat()).size).toBe(7600);
});

test('every call gives the same pairs', () => {
  expect(syntheticPairs('dev')).toEqual(dev);
});

test('sentences are short, finished and in NFC', () => {
  const isFinished = ({ hi, en }: { hi: string; en: string }) =>
    /^([\u0900-\u0963]+ ){3,13}[\u0900-\u0963]+[।?]$/.test(hi) &&
    /^[A-Z][a-z]*( (I|[a-z']+)){2,15}[.?]$/.test(en) &&
    hi.endsWith('?') === en.endsWith('?') &&
    hi === hi.normalize();
  expect([...train, ...dev, ...held].filter((pair) => !isFinished(pair))).toEqual([]);
});

test.each(['hi', 'en'] as const)('training shows nearly every %s word of dev and test', (lang) => {
  const known = new Set(train.flatMap((pair) => words(pair[lang])));
  const wanted = [...dev, ...held].flatMap((pair) => words(pair[lang]));
  expect(known.size).toBeLessThan(600);
  expect(wanted.filter((word) => !known.has(word)).length / wanted.length).toBeLessThan(0.005);
});

test('a Hindi sentence has one translation, however it was drawn', () => {
  const random = new Random(7);
  const draws = 60_000;
  const translations = new Map<string, Set<string>>();
  for (let i = 0; i < draws; i++) {
    const clause = sampleClause(random);
    const hindi = hindiSentence(clause);
    translations.set(hindi, (translations.get(hindi) ?? new Set<string>()).add(englishSentence(clause)));
  }
  // Without many repeats there would be nothing to compare.
  expect(draws - translations.size).toBeGreaterThan(5000);
  expect([...translations].filter(([, english]) => english.size > 1)).toEqual([]);
});

test('the treebank is CoNLL-U that says it is synthetic, and its tokens spell its text', () => {
  expect(treebanks[1]).toMatch(/^# synthetic = yes/);
  for (const sentence of treebanks[1].trimEnd().split('\n\n')) {
    const rows = sentence.split('\n').flatMap((line) => (line.startsWith('#') ? [] : [line.split('\t')]));
    expect(rows.map((row) => [row[0], row.length])).toEqual(rows.map((_, i) => [String(i + 1), 10]));
    const spelt = rows.map((row) => row[1] + (row[9] === 'SpaceAfter=No' ? '' : ' '));
    expect(spelt.join('').trimEnd()).toBe(texts(sentence)[0]);
  }
});

test.each([
  ['लड़कियों', 'लड़की NOUN NN Case=Acc|Gender=Fem|Number=Plur'],
  ['मैंने', 'मैं PRON PRP Case=Erg|Number=Sing|Person=1'],
  ['गया', 'जा VERB VM Aspect=Perf|Gender=Masc|Number=Sing'],
  ['रहा', 'रह AUX VAUX Aspect=Prog|Gender=Masc|Number=Sing'],
  ['ने', 'ने ADP PSP _'],
])('the treebank analyses %s as %s', (form, analysis) => {
  const rows = treebanks[0].split('\n').map((line) => line.split('\t'));
  const analyses = rows.filter((row) => row[1] === form).map((row) => row.slice(2, 6).join(' '));
  expect(new Set(analyses)).toEqual(new Set([analysis]));
});
