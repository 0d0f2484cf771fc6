import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { assignedRows } from '../../mt/rating/assignment.js';
import { readSpreadsheet, writeSpreadsheet } from '../../mt/rating/spreadsheet.js';
import { scratch } from '../support/index.js';
import { HOSTILE, study } from './support.js';

const studies = [study({ texts: HOSTILE })];
const rows = assignedRows(studies, [0, 0]);
const filled = writeSpreadsheet(rows.map((row, i) => ({ ...row, score: i % 3 })));
const [header, ...body]: string[][] = parse(filled, { bom: true });
const all = [header, ...body];
const marks = rows.map(({ place }, i) => [...place, i % 3]).sort();
const path = join(scratch(), 'sheet');

function read(content: string | Buffer | string[][], against = rows) {
  writeFileSync(path, Array.isArray(content) ? stringify(content) : content);
  return readSpreadsheet({ name: 'back.csv', path }, against);
}
const scores = (change: (score: string) => string) => [header, ...body.map((row) => row.with(3, change(row[3])))];
const edited = (row: number, column: number, cell: string) => all.with(row, all[row].with(column, cell));

test('a sheet has a BOM and the scale, no formula and no system', () => {
  expect(filled).toMatch(/^\uFEFFid,source,translation,score \(0 = useless .* 2 = correct and understandable\)\n/);
  expect(body.map((row) => row[2])).toEqual(expect.arrayContaining(HOSTILE.with(1, "'=1+1")));
  expect(filled).not.toMatch(/secret|reference/);
});

test.each<[string, string | string[][]]>([
  ['as it was', filled],
  ['with CRLF and no final newline', filled.trimEnd().replaceAll('\n', '\r\n')],
  ['sorted anew', [header, ...body.toReversed()]],
  ['sorted with its header', [...body.slice(0, 5), header, ...body.slice(5)]],
  [
    'with semicolons and decimal commas',
    `sep=;\n${stringify(
      scores((score) => `${score},0`),
      { delimiter: ';' },
    )}`,
  ],
  ['with tabs', stringify(all, { delimiter: '\t' })],
  ['with every cell quoted', stringify(all, { quoted: true })],
  ['with 2.0', scores((score) => ` ${score}.0 `)],
  ['with 2.00E+00', scores((score) => `${score}.00E+00`)],
  ['with Devanagari digits', scores((score) => '०१२'[+score])],
  ['with a title and empty rows', [['My scores, "final"', '', '', '2027'], [], header, ['', '', '', ''], ...body, []]],
  ['with more columns, in another order', all.map((row, i) => [i ? 'a\nb' : 'score notes', ...row.toReversed(), ''])],
  ['with only ids and scores, in capitals', all.map((row) => [row[0].toUpperCase(), row[3].toUpperCase()])],
  ['with texts that the spreadsheet rewrote', filled.replace("'=1+1", '2').replace('50% & $5_a', '0.5')],
  ['twice over', [...all, ...all]],
])('a sheet that comes back %s gives the same scores', async (_, content) => {
  expect((await read(content)).marks.sort()).toEqual(marks);
});

test('a blank score leaves the earlier one, and the summary says what changed', async () => {
  const earlier = rows.map((row, i) => ({ ...row, score: i < 3 ? 1 : null }));
  const { marks, summary } = await read(edited(1, 3, '').slice(0, 6), earlier);
  expect(marks).toEqual([2, 3, 4].map((i) => [...rows[i].place, i % 3]));
  expect(summary).toBe('back.csv: 4 scores (2 new, 1 changed, 1 as before)');
});

test.each<[string | Buffer | string[][], string]>([
  ...['3', '-1', '1.5', 'good', '1,2'].map((score): [string[][], string] => [
    edited(2, 3, score),
    `3: the score is "${score}"; it must be 0, 1, 2 or blank`,
  ]),
  [edited(2, 0, ''), '3: the row has a score, but no id'],
  [[...all, ['total', '', '', '18']], '20: the row has a score, but "total" is not an id'],
  [edited(4, 0, assignedRows(studies, [0, 1])[0].id), '5: id \\S+ is from the sheet of another rater'],
  [[...all, body[0].with(3, '2')], '20: id \\S+ has the score 2 here and 0 on line 2'],
  [edited(1, 0, body[1][0]), "2: the translation is another row's"],
  [all.with(1, [...body[0], '1']), '2: the row has 5 cells, and the header 4'],
  [all.map((row, i) => [...row, i ? '1' : 'Score']), '1: two columns are called score'],
  [body, '1: no row names the columns id and score'],
  ['', '1: no row names'],
  [`${filled}x,"open\n`, '20: a quote opens a cell'],
  [Buffer.from(filled, 'utf16le'), '1: the file is UTF-16'],
  [Buffer.from('id,score\ncaf\xe9,1\n', 'latin1'), '2: .*save the file as UTF-8'],
])('a faulty sheet is refused with its line (%#)', async (content, message) => {
  await expect(read(content)).rejects.toThrow(new RegExp(`^back.csv:${message}`));
});

test('any text survives the round trip', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a"\',;=@-|\t\r\n क') });
  const property = fc.property(fc.array(text, { maxLength: 6 }), async (texts) => {
    const rows = assignedRows([study({ texts })], [0, 0]);
    const { marks } = await read(writeSpreadsheet(rows.map((row) => ({ ...row, score: 2 }))), rows);
    expect(marks).toEqual(rows.map(({ place }) => [...place, 2]));
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
