import * as fc from 'fast-check';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { toWords } from '../../mt/model/words.js';
import { dropMerges } from '../../mt/neural/data/bpe-dropout.js';
import { Codec } from '../../mt/neural/data/codec.js';
import { ExampleWriter, lengthsOf, openExamples } from '../../mt/neural/data/examples.js';
import { Lexicon } from '../../mt/neural/data/lexicon.js';
import { pack, rowsOf } from '../../mt/neural/data/packing.js';
import { END, UNKNOWN, Vocabulary } from '../../mt/neural/data/vocabulary.js';
import { assemble, toPassages } from '../../mt/neural/decoding/passages.js';
import { traitsOf } from '../../mt/neural/factors.js';
import { architectureOf, neuralSchema, trainingOf } from '../../mt/neural/options.js';
import { readSafetensors, writeSafetensors } from '../../mt/io/safetensors.js';
import { bestValidation, hasStalled } from '../../mt/neural/training/history.js';
import { Random } from '../../mt/random.js';
import { learnBpe } from '../../mt/subword/learn.js';
import { Segmenter } from '../../mt/subword/segmenter.js';
import { scratch } from '../support/index.js';

fc.configureGlobal({ seed: 1 });

const text = { source: 'hi', target: 'en', lowercase: false, removePunctuation: false } as const;
const SUBWORD_TAGS = traitsOf('subwordTag').computed!.values;
const counted = (words: string) => new Map(words.split(' ').map((word) => [word, 2]));
const subwords = (words: string, merges = 100) =>
  Lexicon.learn(counted(words), 0, new Segmenter(learnBpe(counted(words), merges)));

test('any words in known characters come back from their ids', async () => {
  const words = 'दिन दान @@ a@@ | ||| &amp; <s> </s> <unk> </w> [x] constructor __proto__ 🙂';
  const lexicon = subwords(words, 30);
  const invented = fc.string({ unit: fc.constantFrom(...words.replaceAll(' ', '')), minLength: 1 });
  await fc.assert(
    fc.property(fc.array(fc.oneof(invented, fc.constantFrom(...words.split(' ')))), (forms) => {
      expect(lexicon.decode(forms.flatMap((form) => lexicon.encode(form))).map(({ form }) => form)).toEqual(forms);
    }),
  );
});

test("a word's factors are copied to each of its subwords", () => {
  const [tags, pos] = [new Vocabulary(SUBWORD_TAGS), new Vocabulary(['NN', 'PSP'])];
  const codec = new Codec(text, subwords('कलम व', 0), subwords('pen'), [
    ['subwordTag', tags],
    ['pos', pos],
  ]);
  const analyses = ['NN', 'PSP', 'XX'].map((tag) => ({ lemma: '', pos: tag, morph: '' }));
  const [, tagIds, posIds] = codec.encodeSource(toWords(['कलम', 'व', 'क'], text, analyses));
  expect(tagIds).toEqual([...[...'BIEOO'].map((tag) => tags.id(tag)), END]);
  expect(posIds).toEqual([2, 2, 2, 3, UNKNOWN, END]);
});

test('BPE dropout cuts the same words differently, and their factors follow', () => {
  const [tags, pos] = [new Vocabulary(SUBWORD_TAGS), new Vocabulary(['NN', 'VM'])];
  const codec = new Codec(text, subwords('कलम कल चलता चल'), subwords('pen pe writes write'), [
    ['subwordTag', tags],
    ['pos', pos],
  ]);
  const words = [
    { form: 'कलम', analysis: { pos: 'NN' } },
    { form: 'चलता', analysis: { pos: 'unseen' } },
  ];
  const example = {
    source: codec.encodeSource(words),
    target: codec.encodeTarget([{ form: 'pen' }, { form: 'writes' }]),
  };
  const examples = { lengths: lengthsOf([example]), get: () => example };
  expect(dropMerges(examples, codec, 0, 1).get(0)).toEqual(example);
  expect([...dropMerges(examples, codec, 1, 1).lengths]).toEqual([8, 10]);
  const found = new Set<string>();
  for (let seed = 0; seed < 50; seed++) {
    const dropped = dropMerges(examples, codec, 0.3, seed);
    const { source, target } = dropped.get(0);
    const [tokens, tagIds, posIds] = source.map((ids) => Array.from(ids).slice(0, -1));
    const [first, second] = codec.source.decode(tokens);
    expect([first.form, second.form]).toEqual(['कलम', 'चलता']);
    expect(codec.target.decode(Array.from(target).slice(0, -1)).map(({ form }) => form)).toEqual(['pen', 'writes']);
    expect(tagIds.map((id) => tags.entry(id)).join('')).toMatch(/^(O|BI*E){2}$/);
    expect(posIds).toEqual(tokens.map((_, i) => (i < second.start ? pos.id('NN') : UNKNOWN)));
    expect(dropped.lengths).toEqual(lengthsOf([{ source, target }]));
    found.add(tokens.join());
  }
  expect(found.size).toBeGreaterThan(3);
});

test('a long run validates seldom enough for its patience to outlast a plateau, unless it is told otherwise', () => {
  const every = (words: number, changes = {}) =>
    trainingOf(neuralSchema.parse({ engine: 'neural', ...changes }), 1, words).validateEvery;
  expect([every(800_000), every(20_000_000), every(20_000_000, { validateEvery: 500 })]).toEqual([500, 2500, 500]);
  expect(every(20_000_000, { preset: 'base' })).toBe(5000);
});

test('the embeddings have the published widths, and add up to the model width', () => {
  const widths = (preset: string, ...factors: string[]) =>
    architectureOf(neuralSchema.parse({ engine: 'neural', preset, factors })).embeddingWidths;
  expect(widths('base', 'lemma', 'morph', 'pos', 'subwordTag')).toEqual([376, 6, 10, 20, 100]);
  expect(widths('base', 'lemma')).toEqual([362, 150]);
  expect(widths('base', 'subwordTag')).toEqual([507, 5]);
  expect(widths('small', 'subwordTag', 'pos', 'morph')).toEqual([238, 3, 5, 10]);
  expect(widths('small')).toEqual([256]);
  const summed = neuralSchema.parse({ engine: 'neural', factors: ['pos'], factorMerge: 'sum' });
  expect(architectureOf(summed).embeddingWidths).toEqual([256, 256]);
});

test('packing places each example once, inside its row', async () => {
  const length = fc.oneof({ weight: 9, arbitrary: fc.integer({ min: 1, max: 30 }) }, fc.integer({ min: 1, max: 1024 }));
  const pairs = fc.array(fc.tuple(length, length), { minLength: 1, maxLength: 300, size: 'max' });
  await fc.assert(
    fc.property(pairs, fc.integer({ min: 1, max: 4096 }), (sizes, batchTokens) => {
      const plans = pack(Int32Array.from(sizes.flat()), [...sizes.keys()], batchTokens).map((plan) => ({
        ...plan,
        rows: rowsOf(plan),
      }));
      expect(plans.flatMap(({ rows }) => rows.flat()).sort((a, b) => a - b)).toEqual([...sizes.keys()]);
      // XLA compiles each shape, and rows double from 16 tokens to at most 1,024.
      const shapes = plans.map(({ rows, lengths }) => `${rows.length} ${lengths.source} ${lengths.target}`);
      expect(new Set(shapes).size).toBeLessThanOrEqual(8);
      const used = (row: number[], side: number) => row.reduce((sum, i) => sum + sizes[i][side], 0);
      for (const { rows, lengths } of plans) {
        expect(rows.every((row) => used(row, 0) <= lengths.source && used(row, 1) <= lengths.target)).toBe(true);
        expect(rows.length === 1 || rows.length * lengths.target <= batchTokens).toBe(true);
      }
    }),
  );
});

test('packed batches are under a tenth padding', () => {
  const random = new Random(1);
  const targets = Array.from({ length: 10_000 }, () => 5 + random.below(25) + random.below(25));
  const lengths = Int32Array.from(
    targets.flatMap((target) => [Math.ceil(target * (0.8 + 0.5 * random.next())), target]),
  );
  const room = pack(lengths, [...targets.keys()], 2048).reduce(
    (sum, plan) => sum + rowsOf(plan).length * plan.lengths.target,
    0,
  );
  expect(targets.reduce((a, b) => a + b) / room).toBeGreaterThan(0.9);
});

test('examples come back from disk', async () => {
  const ids = fc.array(fc.nat(), { minLength: 1 });
  const example = fc.record({ source: ids.map((column) => [column, column.toReversed()]), target: ids });
  await fc.assert(
    fc.property(fc.array(fc.array(example)), (batches) => {
      const folder = scratch();
      const writer = new ExampleWriter(folder);
      for (const batch of batches) writer.write(batch);
      writer.close();
      const stored = openExamples(folder, 2);
      const read = batches.flat().map((_, i) => stored.get(i));
      const plain = read.map(({ source, target }) => ({
        source: source.map((c) => Array.from(c)),
        target: Array.from(target),
      }));
      expect(plain).toEqual(batches.flat());
    }),
    { numRuns: 20 },
  );
});

test('tensors come back from a safetensors file', async () => {
  const file = join(scratch(), 'weights');
  const tensor = fc.float32Array().map((values) => ({ values, shape: [1, values.length] }));
  const name = fc.string({ unit: 'grapheme' }).map((suffix) => `w.${suffix}`);
  await fc.assert(
    fc.property(fc.dictionary(name, tensor), fc.string({ unit: 'grapheme' }), async (tensors, note) => {
      await writeSafetensors(file, { tensors, metadata: { note } });
      expect(await readSafetensors(file)).toEqual({ tensors, metadata: { note } });
    }),
    { numRuns: 30 },
  );
});

test("a safetensors file has its specification's layout, and one cut short is refused", async () => {
  const file = join(scratch(), 'weights');
  await writeSafetensors(file, { tensors: { a: { values: Float32Array.of(1, -2), shape: [2] } }, metadata: {} });
  const bytes = readFileSync(file);
  const end = 8 + bytes.readUInt32LE();
  expect(JSON.parse(bytes.toString('utf8', 8, end)).a).toEqual({ dtype: 'F32', shape: [2], data_offsets: [0, 8] });
  expect(bytes.toString('hex', end)).toBe('0000803f000000c0');
  writeFileSync(file, bytes.subarray(0, -1));
  await expect(readSafetensors(file)).rejects.toThrow(`${file} is damaged`);
});

test('training stalls when neither BLEU nor perplexity improves, and the best is by BLEU', () => {
  const history = (...figures: number[][]) =>
    figures.map(([bleu, perplexity], step) => ({ step, bleu, perplexity, loss: 0, seconds: 0 }));
  expect(hasStalled(history([5, 9], [4, 9], [5, 10]), 2)).toBe(true);
  expect(hasStalled(history([5, 9], [4, 10]), 2)).toBe(false);
  expect(hasStalled(history([0, 9], [0, 10], [0, 8]), 2)).toBe(false);
  expect(hasStalled(history([5, 9], [6, 10], [4, 11]), 2)).toBe(false);
  expect(hasStalled([], 1)).toBe(false);
  expect(bestValidation(history([5, 9], [7, 12], [7, 11], [6, 3])).step).toBe(2);
});

const codec = new Codec(text, subwords('वह घर गया , ।'), subwords('he went home .'), [], 7);
const passages = (line: string, using = codec) => toPassages(toWords(line.split(' '), text), using);

test('a long line is cut after a sentence, else a clause, else anywhere', () => {
  const cut = (line: string) => passages(line).map(({ words }) => words.map(({ form }) => form).join(' '));
  expect(cut('वह गया । वह गया ।')).toEqual(['वह गया । वह गया ।']);
  expect(cut('वह गया । वह , घर गया ।')).toEqual(['वह गया ।', 'वह , घर गया ।']);
  expect(cut('वह , घर घर घर घर गया')).toEqual(['वह ,', 'घर घर घर घर गया']);
  expect(cut('घर घर घर घर घर घर घर')).toEqual(['घर घर घर घर घर घर', 'घर']);
});

test('what the model cannot read is copied to its place in the output', () => {
  const output = {
    tokens: ['he', 'went', 'home', '.'].flatMap((form) => codec.target.encode(form)),
    attended: [0, 2, 1, 3],
  };
  const translate = (line: string) => assemble(passages(line)[0], output, codec).join(' ');
  expect(translate('NASA वह घर गया । 🙂')).toBe('NASA he went home . 🙂');
  expect(translate('वह https://a.example/x ॐ घर गया ।')).toBe('he https://a.example/x ॐ went home .');
});

test('a foreign word that the model knows is in the output once, whether or not the model writes it', () => {
  const knowing = new Codec(text, subwords('UN गया'), subwords('UN went'), [], 9);
  const translate = (...forms: string[]) => {
    const tokens = forms.flatMap((form) => knowing.target.encode(form));
    return assemble(passages('UN गया', knowing)[0], { tokens, attended: tokens.map(() => 1) }, knowing);
  };
  expect(passages('UN गया', knowing)[0].words).toHaveLength(2);
  expect([translate('UN', 'went'), translate('went')]).toEqual([
    ['UN', 'went'],
    ['UN', 'went'],
  ]);
});

test('a word system copies the source word behind an unknown one', () => {
  const words = new Codec(text, Lexicon.learn(counted('गया'), 9), Lexicon.learn(counted('went'), 9), [], 9);
  const output = { tokens: [UNKNOWN, ...words.target.encode('went')], attended: [0, 1] };
  expect(assemble(passages('नाविक गया', words)[0], output, words)).toEqual(['नाविक', 'went']);
});
