import * as fc from 'fast-check';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { readLines } from '../../mt/io/lines.js';
import { Random } from '../../mt/random.js';
import { createBlockMapper } from '../../mt/subword/apply.js';
import { formatCodes, readCodes } from '../../mt/subword/codes.js';
import type { Merge } from '../../mt/subword/codes.js';
import { countWords } from '../../mt/subword/count.js';
import { learnBpe } from '../../mt/subword/learn.js';
import { Segmenter } from '../../mt/subword/segmenter.js';
import { dataPath, dubhashi, scratch, testOnData } from '../support/index.js';

const piped = (text: string) => ({ name: 'pipe', stream: Readable.from([text]) });

// BPE as it is defined, with no thought for speed.
const characters = (word: string) =>
  [...word].map((letter, i, all) => (i === all.length - 1 ? `${letter}</w>` : letter));

function mergeAll(symbols: string[], [left, right]: Merge) {
  const merged = [...symbols];
  for (let i = 0; i < merged.length; i++)
    if (merged[i] === left && merged[i + 1] === right) merged.splice(i, 2, left + right);
  return merged;
}

function learnSlowly(counts: Map<string, number>) {
  let words = [...counts].map(([word, count]) => ({ symbols: characters(word), count }));
  const merges: Merge[] = [];
  for (;;) {
    const pairs = new Map<string, number>();
    for (const { symbols, count } of words) {
      for (const pair of symbols.slice(1).map((right, i) => `${symbols[i]} ${right}`))
        pairs.set(pair, (pairs.get(pair) ?? 0) + count);
    }
    const [best] = [...pairs].sort((a, b) => b[1] - a[1] || Buffer.compare(Buffer.from(b[0]), Buffer.from(a[0])));
    if (!best || best[1] < 2) return merges;
    const [left, right] = best[0].split(' ');
    merges.push([left, right]);
    words = words.map(({ symbols, count }) => ({ symbols: mergeAll(symbols, [left, right]), count }));
  }
}

function segmentSlowly(word: string, merges: Merge[]) {
  for (let symbols = characters(word); ;) {
    const merged = merges.map((merge) => mergeAll(symbols, merge)).find(({ length }) => length < symbols.length);
    if (!merged) return symbols.with(-1, symbols.at(-1)!.slice(0, -'</w>'.length));
    symbols = merged;
  }
}

const word = fc.string({ unit: fc.constantFrom('a', 'a', 'b', 'é', 'क', '\uFF21', '😀'), minLength: 1 });
const counts = fc
  .array(fc.tuple(word, fc.integer({ min: 1, max: 4 })), { minLength: 1 })
  .map((entries) => new Map(entries));

test('learning gives the merges of the definition, ties and overlaps included', async () => {
  await fc.assert(
    fc.property(counts, (counts) => void expect(learnBpe(counts, 1000)).toEqual(learnSlowly(counts))),
    { seed: 1, numRuns: 300 },
  );
});

test('segmenting gives the pieces of the definition, whatever the order of the merges', async () => {
  await fc.assert(
    fc.property(counts, word, fc.integer(), (counts, unseen, seed) => {
      const merges = new Random(seed).shuffle(learnBpe(counts, 1000));
      const words = [...counts.keys(), unseen, unseen];
      const expected = words.map((word) => segmentSlowly(word, merges));
      const segmenter = new Segmenter(merges);
      expect(words.map((word) => segmenter.segment(word))).toEqual(expected);
      const marked = createBlockMapper(merges)(Buffer.from(`${words.join(' ')}\n`));
      expect(Buffer.from(marked).toString()).toBe(`${expected.map((pieces) => pieces.join('@@ ')).join(' ')}\n`);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('words end at spaces only, and none is special', async () => {
  const counts = await countWords(piped(' constructor  __proto__ a\tb\n\n__proto__ </w> \n'));
  expect([...counts]).toEqual([
    ['constructor', 1],
    ['__proto__', 2],
    ['a\tb', 1],
    ['</w>', 1],
  ]);
  const segmenter = new Segmenter(learnBpe(new Map([['</w>a</w>', 2]]), 100));
  for (const word of ['</w>', 'a</w>', '</w>a', 'constructor', '@@'])
    expect(segmenter.segment(word).join('')).toBe(word);
});

test('a word of a million characters is segmented whole, and left out of learning', () => {
  const random = new Random(1);
  const coin = (length: number) => Array.from({ length }, () => random.pick([...'abcकखग'])).join('');
  const words = new Map(Array.from({ length: 5000 }, () => [coin(12), 2]));
  const merges = learnBpe(words, 3000);
  const long = coin(1_000_000);
  const pieces = new Segmenter(merges).segment(long);
  expect(pieces.join('') === long).toBe(true);
  expect(pieces.length).toBeLessThan(long.length / 3);
  expect(learnBpe(words.set(long, 2), 3000)).toEqual(merges);
});

test('codes are read as they were written, or as Windows saves them', async () => {
  const merges: Merge[] = [
    ['क', 'ा</w>'],
    ['#', '\t'],
  ];
  expect(await readCodes(piped(formatCodes(merges)))).toEqual(merges);
  expect(await readCodes(piped(`\uFEFF${formatCodes(merges)}\n`.replaceAll('\n', '\r\n')))).toEqual(merges);
  await expect(readCodes(piped('a b\n'))).rejects.toThrow('pipe:1: a codes file begins with "#version: 0.2"');
  await expect(readCodes(piped('#version: 0.2\n\na b 12\n'))).rejects.toThrow('pipe:3: a merge is two symbols');
});

test('a corpus too small for the merges asked for works, and says what it used', async () => {
  const learned = await dubhashi(['bpe', 'learn', '--merges', '100'], { input: 'low low lower\n' });
  expect(learned.code).toBe(0);
  expect(learned.stdout).toBe('#version: 0.2\nl o\nlo w</w>\n');
  expect(learned.stderr).toContain('2 of the 100 merges');

  const codes = join(scratch(), 'codes');
  writeFileSync(codes, learned.stdout);
  const applied = await dubhashi(['bpe', 'apply', '--codes', codes], { input: '  low   lows  \n\n \nनई' });
  expect(applied.stdout).toBe('  low lo@@ w@@ s  \n\n \nन@@ ई\n');
});

testOnData("bpe learn gives subword-nmt's codes file", async () => {
  const { stdout } = await dubhashi(['bpe', 'learn', '--merges', '8000', dataPath('expected/indic.train.hi.gz')]);
  expect(stdout).toBe(readFileSync(dataPath('expected/bpe.codes.hi'), 'utf8'));
});

testOnData("bpe apply gives subword-nmt's output", async () => {
  const [codes, text, expected] = ['bpe.codes.hi', 'indic.test.hi.gz', 'bpe.test.hi.gz'].map((name) =>
    dataPath(`expected/${name}`),
  );
  const { stdout } = await dubhashi(['bpe', 'apply', '--codes', codes, text]);
  expect(stdout.split('\n')).toEqual([...(await readLines(expected)), '']);
});
