import * as fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { importFile, lines, PAIRS, pairsIn, refusal, TSV } from './support.js';

const quote = (cell: string) => `"${cell.replaceAll('"', '""')}"`;
const table = (rows: string[][], separator: string, always = false) =>
  lines(rows.map((row) => row.map((cell) => (always || /[",;\n\t|]/.test(cell) ? quote(cell) : cell)).join(separator)));
const rows = (row: (hi: string, en: string, i: number) => string[]) => PAIRS.map(([hi, en], i) => row(hi, en, i));

const LAYOUTS: Record<string, string[][]> = {
  'no header': PAIRS,
  'English first': rows((hi, en) => [en, hi]),
  'codes as header': [['hi', 'en'], ...PAIRS],
  'names as header': [['English_Sentence', 'HINDI'], ...rows((hi, en) => [en, hi])],
  'a header in Hindi': [['हिंदी', 'अंग्रेज़ी'], ...PAIRS],
  'a header in both': [['हिन्दी', 'English'], ...PAIRS],
  'roles as header': [['source', 'target'], ...PAIRS],
  'a title': [['My corpus'], ['Exported on', '2024-01-01'], [''], ['hi', 'en'], ...PAIRS],
  'a padded title': [['Hindi-English pairs', ''], ['src', 'tgt'], ...PAIRS],
  'a title and no header': [['My corpus'], ...PAIRS],
  'a padded title, a gap and no header': [['My corpus', ''], ['', ''], ...PAIRS],
  'empty rows': [[''], PAIRS[0], ['', ''], [''], PAIRS[1], PAIRS[2], ['', '']],
  'a repeated header': [['hi', 'en'], PAIRS[0], ['hi', 'en'], PAIRS[1], PAIRS[2]],
  'ids and labels': rows((hi, en, i) => [`id-${i}`, 'news', en, hi, '0.9']),
  credits: rows((hi, en, i) => [en, hi, `CC-BY 2.0 Attribution: number ${i}`]),
  'language codes': [['from', 'to', 'sourceString', 'targetString'], ...rows((hi, en) => ['en', 'hi', en, hi])],
  "pandas's index": [['', 'hi', 'en'], ...rows((hi, en, i) => [`${i}`, hi, en])],
};

test.each(Object.keys(LAYOUTS).flatMap((layout) => [',', ';', '\t', '|'].map((separator) => [layout, separator])))(
  'a table with %s, separated by %j',
  async (layout, separator) => {
    expect((await importFile(table(LAYOUTS[layout], separator))).texts).toEqual(PAIRS);
    expect((await importFile(table(LAYOUTS[layout], separator, true))).texts).toEqual(PAIRS);
  },
);

test("fast_align's separator", async () => {
  expect((await importFile(TSV.replaceAll('\t', ' ||| '))).texts).toEqual(PAIRS);
});

test('a first pair that mentions the languages is no header', async () => {
  const pairs = [['नमस्ते', 'Hi'], ['अंग्रेज़ी', 'English'], ...PAIRS];
  expect((await importFile(table(pairs, '\t'))).texts).toEqual(pairs);
});

test.each([',', '\t'])('a quoted newline is a space, and lines are still counted (%j)', async (separator) => {
  const { folder } = await importFile(
    table(
      [
        ['hi', 'en'],
        ['एक\nदो', 'one\r\ntwo'],
        ['तीन', 'three'],
      ],
      separator,
    ),
  );
  expect(await pairsIn(folder)).toEqual([
    { texts: ['एक दो', 'one two'], file: 'corpus', line: 2 },
    { texts: ['तीन', 'three'], file: 'corpus', line: 5 },
  ]);
});

test.each([
  [[['"आओ', '"Come'], ...PAIRS]],
  [
    [
      ['आओ', '"Come'],
      ['बैठो', 'sit"'],
      ['जाओ', 'go'],
    ],
  ],
  [
    [
      ['"आओ', 'Come'],
      ['बैठो"', 'sit'],
      ['जाओ', 'go'],
    ],
  ],
  [
    [
      ['आओ', '"Come'],
      ['बैठो"', 'sit'],
    ],
  ],
  [
    [
      ['"आओ"', '"Come"'],
      ['जाओ', 'go'],
    ],
  ],
  [[['"आओ', 'Come"']]],
])('a quote that begins a TSV segment is text: %j', async (pairs) => {
  expect((await importFile(lines(pairs.map((pair) => pair.join('\t'))))).texts).toEqual(pairs);
});

test.each(['तीन,three\n', 'तीन,"three"\nचार,four\n'])('a CSV quote that is never closed is refused', async (rest) => {
  const csv = `hi,en\nएक,one\nदो,"two\n${rest}`;
  expect(await refusal(importFile(csv))).toMatch(/^corpus:3: a quote/);
});

test('a row with a stray separator is refused, unless the columns are given', async () => {
  const tsv = `${TSV}एक\tone\ttwo\n`;
  expect(await refusal(importFile(tsv))).toMatch(/^corpus:4: the row has 3 cells, not 2/);
  expect((await importFile(tsv, { columns: { hi: 1, en: 2 } })).texts.at(-1)).toEqual(['एक', 'one']);
});

test('a column of labels does not stand in for a missing language', async () => {
  expect(
    await refusal(
      importFile(
        table(
          rows((hi) => ['news', hi]),
          ',',
        ),
      ),
    ),
  ).toContain('none of columns 1, 2 is the English');
});

test('lines that end in CR alone are refused', async () => {
  expect(await refusal(importFile(TSV.replaceAll('\n', '\r')))).toContain('CR alone');
});

test('JSON that is not JSON Lines is refused, not read as CSV', async () => {
  const record = '{"hi": "एक", "en": "one"}';
  expect(await refusal(importFile(`[\n${record}\n]`))).toMatch(/^corpus:1: a JSON array/);
  expect(await refusal(importFile(`# pairs\n${record}\n`))).toMatch(/^corpus:1: expected one JSON object/);
});

test('a NUL becomes a space', async () => {
  expect((await importFile('{"hi": "एक", "en": "o\\u0000ne"}')).texts).toEqual([['एक', 'o ne']]);
});

test('a table past the limit of columns is refused', async () => {
  expect(await refusal(importFile(`एक\tone${'\tx'.repeat(1000)}\n`))).toBe(
    'corpus:1: more than the limit of 1000 columns',
  );
});

test('a missing cell is a blank side', async () => {
  expect((await importFile(`${TSV}एक\n\ttwo\n`)).texts.slice(3)).toEqual([
    ['एक', ''],
    ['', 'two'],
  ]);
});

test('ambiguous columns are refused with the option that settles them', async () => {
  const csv = table([['a', 'b', 'c'], ...rows((hi, en) => [hi, en, en.toUpperCase()])], ',');
  expect(await refusal(importFile(csv))).toMatch(/columns 2 \(b\), 3 \(c\) could each be the English.*--columns en=N/);
  expect((await importFile(csv, { columns: { en: 'B' } })).texts).toEqual(PAIRS);
  expect((await importFile(csv, { columns: { en: [2, 3] } })).references).toBe(2);
  expect(await refusal(importFile(csv, { columns: { en: 'd' } }))).toContain('has no column d');
});

test.each<[string, (hi: string, en: string, i: number) => object]>([
  ['flat', (hi, en) => ({ en, hi })],
  ['nested', (hi, en, id) => ({ id, translation: { en, hi } })],
  ['by role', (hi, en) => ({ src: en, tgt: hi, src_lang: 'eng_Latn', tgt_lang: 'hin_Deva', note: null })],
])('JSON Lines: %s', async (_, record) => {
  expect((await importFile(lines(PAIRS.map(([hi, en], i) => `${JSON.stringify(record(hi, en, i))}\n`)))).texts).toEqual(
    PAIRS,
  );
});

test('JSON Lines with a list of references', async () => {
  const jsonl = lines(PAIRS.map(([hi, en]) => JSON.stringify({ hi, en: [en, en.toUpperCase()] })));
  expect((await importFile(jsonl)).texts).toEqual(rows((hi, en) => [hi, en, en.toUpperCase()]));
});

test.each(['{"hi": "दो", ', '[1]', 'null', '{"hi": "दो", "en": "\\ud800"}'])('JSON Lines refuses %s', async (line) => {
  expect(await refusal(importFile(`{"hi": "एक", "en": "one"}\n${line}\n`))).toMatch(/^corpus:2: /);
});

test("Parquet in the IIT Bombay corpus's layout, over several row groups", async () => {
  const text = { type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'OPTIONAL' } as const;
  const parquet = Buffer.from(
    parquetWriteBuffer({
      columnData: [{ name: 'translation', data: PAIRS.map(([hi, en]) => ({ en, hi })) }],
      schema: [
        { name: 'root', num_children: 1 },
        { name: 'translation', num_children: 2, repetition_type: 'OPTIONAL' },
        { name: 'en', ...text },
        { name: 'hi', ...text },
      ],
      rowGroupSize: 2,
    }),
  );
  expect((await importFile(parquet)).texts).toEqual(PAIRS);
  expect(await refusal(importFile(parquet.subarray(0, -20)))).toContain('corpus: cannot be read as Parquet');
});

test('whatever a spreadsheet quotes comes back', async () => {
  const tail = fc.string({ unit: fc.constantFrom('"', ',', ';', '|', ' ', '.', "'", '\\'), maxLength: 6 });
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(tail, tail), { minLength: 1 }),
      fc.constantFrom(',', ';'),
      async (tails, separator) => {
        const pairs = tails.map(([hi, en]) => [`क${hi}ख`, `a${en}b`]);
        expect((await importFile(table([['hi', 'en'], ...pairs], separator))).texts).toEqual(pairs);
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});
