import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sentenceStatistics } from '../../mt/metrics/metrics.js';
import { scoreCorpus } from '../../mt/metrics/score.js';
import { countForms } from '../../mt/model/words.js';
import { accuracyByFrequency, bleuByLength } from '../../mt/report/buckets.js';
import { readDropped } from '../../mt/report/dropped.js';
import { scratch } from '../support/index.js';
import { compare, damaged, pairs } from './support.js';

function file(text: string) {
  const path = join(scratch(), 'file');
  writeFileSync(path, text);
  return path;
}

test("a bucket's BLEU is that of its sentences alone, as a mean over seeds", () => {
  const { references } = pairs(12);
  const lengths = [3, 3, 3, 3, 3, 3, 7, 8, 9, 9, 20, 40];
  const seeds = [1, 2].map((seed) => damaged(references, 0.2, seed));
  const buckets = bleuByLength(lengths, [seeds.map((lines) => sentenceStatistics(lines, [references]))]);
  expect(buckets.map(({ label, size }) => `${label}: ${size}`)).toEqual(['3–6: 6', '7–8: 2', '9–19: 2', '20–40: 2']);
  const [first, second] = seeds.map((lines) => scoreCorpus(lines.slice(6, 8), [references.slice(6, 8)]).bleu);
  expect(buckets[1].scores[0]).toBeCloseTo((first + second) / 2, 9);
});

test('a word is right only as often as its own reference has it', async () => {
  const counts = await countForms(file('The cat\nthe constructor THE\n'), {
    lowercase: true,
    removePunctuation: false,
  });
  expect(['the', 'constructor', '__proto__'].map((word) => counts.get(word))).toEqual([3, 1, undefined]);
  const references = [['the', 'constructor'], ['__proto__']];
  const output = [['the', 'the', 'the', '__proto__'], ['__proto__']];
  expect(accuracyByFrequency(references, [[output], [references]], counts)).toEqual([
    { label: '0', size: 1, scores: [200 / 3, 100] },
    { label: '1', size: 1, scores: [0, 100] },
    { label: '2–4', size: 1, scores: [50, 100] },
  ]);
});

test('dropped pairs are counted by rule, with a few examples of bounded length', async () => {
  const rows = Array.from({ length: 8 }, (_, i) => `maxLength\ta.tsv\t${i + 1}\t${'🙂'.repeat(1000)}\t"b\u2028`);
  const log = file(['rule\tfile\tline\tsource\ttarget', 'empty\ta.tsv\t9\tघर\t', ...rows].join('\n'));
  const [empty, markup, long] = await readDropped([log], ['empty', 'markup', 'maxLength']);
  expect(empty).toEqual({ rule: 'empty', pairs: 1, examples: [{ file: 'a.tsv', line: 9, source: 'घर', target: '' }] });
  expect([markup.pairs, long.pairs, long.examples.length]).toEqual([0, 8, 5]);
  expect(long.examples[0]).toMatchObject({ source: `${'🙂'.repeat(300)}…`, target: '"b\u2028' });
});

test('of a very large test set, the page holds a part and the figures cover all', async () => {
  const lines = Array.from({ length: 10_000 }, (_, i) => `line ${i + 1}`);
  const { sentences, results, byLength } = await compare('large', lines, lines, [['only', lines]]);
  expect([sentences.lines.length, results.sentences, byLength[0].size]).toEqual([5000, 10_000, 10_000]);
  expect([sentences.lines[4999], sentences.systems[0].translations[4999]]).toEqual([9999, 'line 9999']);
});
