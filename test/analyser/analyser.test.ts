import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { Analyser } from '../../mt/analyser/analyser.js';
import { evaluateAnalyser } from '../../mt/analyser/evaluate.js';
import { applyScript, editScript } from '../../mt/analyser/lemmatiser.js';
import { trainAnalyser } from '../../mt/analyser/train.js';
import { syntheticTreebank } from '../../mt/corpus/synthetic/index.js';
import { dataPath, FULL_SIZE, scratch, testOnData } from '../support/index.js';
import { file, read, text } from './support.js';

let analyser: Analyser;
const path = join(scratch(), 'analyser');

beforeAll(async () => {
  analyser = await trainAnalyser([text(syntheticTreebank('train'))], 'hi');
  await analyser.save(path);
});

test('learns the synthetic grammar', async () => {
  const { pos, lemma, morph } = await evaluateAnalyser(analyser, text(syntheticTreebank('dev')));
  expect(Math.min(pos!, lemma!, morph!)).toBeGreaterThan(95);
});

test('settles an ambiguous word by its context, and an unseen one by its ending', async () => {
  const sentences = ['walk', 'talk', 'jump', 'look', 'cook', 'work', 'call', 'help'].flatMap((verb) => [
    `the|the|DT|_ ${verb}s|${verb}|NNS|Plur`,
    `she|she|PRP|_ ${verb}s|${verb}|VBZ|Pres`,
    `she|she|PRP|_ ${verb}ed|${verb}|VBD|Past`,
  ]);
  const english = await trainAnalyser([text(sentences.join('\n'))], 'en');
  expect(english.analyse(['the', 'walks'])[1]).toEqual({ lemma: 'walk', pos: 'NNS', morph: 'Plur' });
  expect(english.analyse(['she', 'walks'])[1]).toEqual({ lemma: 'walk', pos: 'VBZ', morph: 'Pres' });
  expect(english.analyse(['she', 'kicked'])[1]).toEqual({ lemma: 'kick', pos: 'VBD', morph: 'Past' });
});

test('evaluation counts each factor, and unseen words apart', async () => {
  const one = await trainAnalyser([text('a|a|X|Case=Nom')], 'en');
  const gold = 'a|a|X|Case=Nom a|b|X|Case=Nom&#124;Mood=Ind c|c|Y|Case=Acc c|c|X|Case=Nom';
  expect(await evaluateAnalyser(one, text(gold))).toEqual({
    ...{ words: 4, pos: 75, lemma: 75, agreement: 75, morph: 50 },
    unseen: { words: 2, pos: 50, lemma: 100, agreement: 50, morph: 50 },
  });
});

test('training gives the same bytes again, and a loaded analyser the same analyses', async () => {
  const again = join(scratch(), 'analyser');
  await (await trainAnalyser([text(syntheticTreebank('train'))], 'hi')).save(again);
  expect(readFileSync(again).equals(readFileSync(path))).toBe(true);
  const sentences = (await read(text(syntheticTreebank('dev')))).map((words) => words.map(({ form }) => form));
  const loaded = await Analyser.load(path);
  expect(sentences.map((tokens) => loaded.analyse(tokens))).toEqual(
    sentences.map((tokens) => analyser.analyse(tokens)),
  );
});

test('any token gets three factors with no white space', async () => {
  const odd = fc.constantFrom('constructor', '__proto__', '<unk>', '|', '_', '😀', 'İ', 'ों', 'क'.repeat(100_000));
  const token = fc.oneof(
    odd,
    fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => !/\s/.test(text)),
  );
  await fc.assert(
    fc.property(fc.array(token), (tokens) => {
      const factors = analyser.analyse(tokens).flatMap(({ lemma, pos, morph }) => [lemma, pos, morph]);
      expect(factors.filter((factor) => /^\S+$/.test(factor) && factor.isWellFormed())).toHaveLength(3 * tokens.length);
    }),
    { seed: 1 },
  );
});

test('an edit script turns its form into its lemma', async () => {
  const word = fc.string({ unit: fc.constantFrom(...'abABİकाों'), minLength: 1 });
  await fc.assert(
    fc.property(word, word, (form, lemma) => applyScript(editScript(form, lemma), form) === lemma),
    { seed: 1 },
  );
});

test('refuses a file that is not a whole analyser of this version', async () => {
  const bytes = readFileSync(path);
  await expect(Analyser.load(file('words\n'))).rejects.toThrow('not an analyser');
  await expect(Analyser.load(file(bytes.subarray(0, -9)))).rejects.toThrow('damaged or cut short');
  await expect(Analyser.load(file('dubhashi-analyser 99\n'))).rejects.toThrow('version 99');
});

test('refuses a treebank in another language, or with words for parts of speech', async () => {
  await expect(trainAnalyser([text('house|house|NN|_')], 'hi')).rejects.toThrow('not in the script of Hindi');
  const lines = Array.from({ length: 501 }, (_, i) => `a|a|${i}|_\n`).join('');
  await expect(trainAnalyser([text(lines)], 'en')).rejects.toThrow('501 parts of speech');
});

testOnData('keeps its accuracy on HDTB', async () => {
  const part = (name: string) => dataPath(`treebanks/hindi-hdtb/${name}.conll.gz`);
  // Guards against regression only: the goal for parts of speech, 96.5, is not yet reached.
  const { train, test, least } = FULL_SIZE
    ? { train: 'train', test: 'dev', least: { pos: 96.1, lemma: 98, agreement: 88 } }
    : { train: 'dev', test: 'train', least: { pos: 92.1, lemma: 97.6, agreement: 86.3 } };
  const accuracy = await evaluateAnalyser(await trainAnalyser([part(train)], 'hi'), part(test));
  for (const column of ['pos', 'lemma', 'agreement'] as const)
    expect(accuracy[column], column).toBeGreaterThanOrEqual(least[column]);
});
