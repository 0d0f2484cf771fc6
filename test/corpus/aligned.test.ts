import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { referenceFiles, sourceFile } from '../../mt/corpus/folder.js';
import { sourceSchema } from '../../mt/corpus/options.js';
import { MAX_LINE_BYTES } from '../../mt/io/blocks.js';
import { ENGLISH, HINDI, importFile, importSides, importSource, lines, PAIRS, refusal, TSV } from './support.js';

test.each<[string, (text: string) => string | Buffer]>([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a BOM', (text) => `\uFEFF${text}`],
  ['no final newline', (text) => text.trimEnd()],
  ['gzip', (text) => gzipSync(text)],
])('%s reads as the clean file does', async (_, save) => {
  expect((await importSides(save(HINDI), save(ENGLISH))).texts).toEqual(PAIRS);
  expect((await importFile(save(TSV))).texts).toEqual(PAIRS);
});

test.each(['\r', '\u2028', '\u0085', '\f'])('%j inside a segment does not end it', async (mark) => {
  const pair = [`एक${mark}दो`, `one${mark}two`];
  expect((await importSides(`${pair[0]}\n`, `${pair[1]}\n`)).texts).toEqual([pair]);
  expect((await importFile(`${pair.join('\t')}\n`)).texts).toEqual([pair]);
  expect((await importFile(`${pair.join(',')}\n`)).texts).toEqual([pair]);
});

test('unequal files are refused with both names and counts, but blank lines after the end are not', async () => {
  expect(await refusal(importSides(HINDI, `${ENGLISH}More.\n`))).toContain('a.hi has 3 and a.en has 4');
  expect((await importSides(HINDI, `${ENGLISH}\n\n`)).texts).toEqual(PAIRS);
});

test('files stay in step across many batches', async () => {
  const pairs = Array.from({ length: 30_000 }, (_, i) => [`यह वाक्य संख्या ${i} है`, `sentence ${i}`]);
  const [hi, en] = [0, 1].map((side) => lines(pairs.map((pair) => pair[side])));
  expect((await importSides(hi, en)).texts.join('\n')).toBe(pairs.join('\n'));
});

test('a blank line is kept', async () => {
  expect((await importSides('एक\n\nतीन\n', 'one\ntwo\nthree\n')).texts[1]).toEqual(['', 'two']);
});

test('bytes that are not UTF-8 are refused with the file and line', async () => {
  const latin1 = Buffer.from('one\ncaf\xe9\nthree\n', 'latin1');
  expect(await refusal(importSides(HINDI, latin1))).toMatch(/^a\.en:2: .*UTF-8/);
  expect(await refusal(importFile(Buffer.concat([Buffer.from(TSV), latin1])))).toMatch(/^corpus:5: .*UTF-8/);
  expect(await refusal(importFile(Buffer.from(`\uFEFF${TSV}`, 'utf16le')))).toMatch(/^corpus:1: .*UTF-16/);
});

test('swapped sides are refused', async () => {
  expect(await refusal(importSides(ENGLISH, HINDI))).toContain('a.hi and a.en: the two sides are swapped');
  expect(await refusal(importFile(`english\thindi\n${TSV}`))).toContain('swapped');
  expect(await refusal(importFile(TSV, { columns: { hi: 2, en: 1 } }))).toContain('swapped');
});

test('a line past the limit is refused', async () => {
  expect(await refusal(importSides('एक\n', 'a'.repeat(MAX_LINE_BYTES + 1)))).toMatch(/^a\.en:1: .*limit/);
});

test('empty files, and one language alone, are refused', async () => {
  expect(await refusal(importSides('', ENGLISH))).toBe('a.hi: the file is empty');
  expect(await refusal(importSides('\n', '\n'))).toContain('no text in Hindi and English');
  expect(await refusal(importFile(HINDI))).toContain('no English side');
  expect(await refusal(importSource({ files: { hi: 'a' } }, { a: HINDI }))).toContain('no entry for en');
});

test('several references are kept; translating the other way takes the first as the source', async () => {
  const source = { files: { hi: 'hi', en: ['en0', 'en1'] } };
  const files = { hi: HINDI, en0: ENGLISH, en1: ENGLISH.toUpperCase() };
  const { folder, references } = await importSource(source, files);
  expect(references).toBe(2);
  expect(referenceFiles(folder).map((path) => readFileSync(path, 'utf8'))).toEqual([files.en0, files.en1]);
  const reverse = await importSource(source, files, { source: 'en', target: 'hi' });
  expect(reverse.texts).toEqual(PAIRS.map((pair) => pair.toReversed()));
});

test('monolingual text comes from a file, or from one side of a corpus', async () => {
  for (const [file, content] of Object.entries({ 'news.txt': ENGLISH, 'news.tsv': `hi\ten\n${TSV}` })) {
    const { folder } = await importSource({ file }, { [file]: content }, { target: 'en' });
    expect(readFileSync(sourceFile(folder), 'utf8')).toBe(ENGLISH);
  }
});

test('a message names a URL without its credentials', async () => {
  const url = 'https://user:secret@example.org/a.tsv?token=secret';
  expect(await refusal(importSource({ url }, { [url]: HINDI }))).toMatch(
    /^https:\/\/example\.org\/a\.tsv: has only one column/,
  );
});

test('a source has exactly one origin', () => {
  for (const source of [{}, { file: 'a', catalogue: 'iitb/dev' }, { catalogue: 'iitb' }, { url: 'a.tsv' }]) {
    expect(sourceSchema.safeParse(source).success).toBe(false);
  }
});

test('any lines come back as they went in', async () => {
  const text = fc.string({ unit: 'grapheme' });
  await fc.assert(
    fc.property(fc.array(fc.tuple(text, text), { minLength: 1 }), async (tails) => {
      const pairs = tails.map(([hi, en]) => [`क${hi}`, `a${en}`]).concat(PAIRS, PAIRS, PAIRS, PAIRS);
      const { texts } = await importSides(lines(pairs.map(([hi]) => hi)), lines(pairs.map(([, en]) => en)));
      expect(texts).toEqual(pairs);
    }),
    { seed: 1, numRuns: 30 },
  );
});
