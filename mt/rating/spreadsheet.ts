// A rater's rows as a CSV, and the scores in one that has been through a spreadsheet.
import { parse } from 'csv-parse/sync';
import { linesOf } from '../corpus/document.js';
import type { Document } from '../corpus/document.js';
import { CSV, delimitedRows } from '../corpus/formats/delimited.js';
import { InputError } from '../errors.js';
import { count, whole } from '../format.js';
import { toCsv } from '../io/csv.js';
import { ROW_ID } from './assignment.js';
import type { BlindRow, Row } from './assignment.js';
import type { Mark } from './ledger.js';
import { asShown } from './sample.js';
import { SCALE, scoreOf } from './scale.js';

const SEPARATORS = [',', ';', '\t', '|'];
const TEXTS = ['source', 'translation'] as const;

/** With a BOM, without which Excel does not read Devanagari. */
export function writeSpreadsheet(rows: BlindRow[]): string {
  const scale = SCALE.map((meaning, score) => `${score} = ${meaning}`).join(' / ');
  const cells = rows.map(({ id, source, translation, score }) => [id, source, translation, score ?? '']);
  return `\uFEFF${toCsv([['id', ...TEXTS, `score (${scale})`], ...cells])}`;
}

interface Returned {
  /** The scores that differ from those in `rows`. */
  marks: Mark[];
  summary: string;
}

/** Rows are known by their ids, so they may be in any order or left out. A blank score changes nothing. */
export async function readSpreadsheet(document: Document, rows: Row[]): Promise<Returned> {
  const { separator, titles, headerLine } = await findHeader(document);
  const byId = new Map(rows.map((row) => [row.id, row]));
  const texts = TEXTS.map((column) => new Set(rows.map((row) => comparable(row[column]))));
  const found = new Map<Row, { score: number; line: number }>();

  for await (const batch of delimitedRows(document, separator)) {
    for (const { cells, line } of batch) {
      const refuse = (cause: string): InputError => InputError.at(document.name, line, cause);
      const cell = (title: string): string => unguarded(cells[titles.indexOf(title)] ?? '');
      const id = cell('id').toLowerCase();
      // A title, or the header, which a sort may have moved and joined files repeat.
      if (titleOf(id) === 'id' || (line < headerLine && !ROW_ID.test(id))) continue;
      if (cells.slice(titles.length).some((extra) => extra.trim() !== ''))
        throw refuse(`the row has ${cells.length} cells, and the header ${titles.length}`);
      if (cell('score') === '') continue;

      const row = byId.get(id);
      if (!row && ROW_ID.test(id)) throw refuse(`id ${id} is from the sheet of another rater or another sample`);
      if (!row) throw refuse(`the row has a score, but ${id ? `${quoted(id)} is not an id` : 'no id'}`);
      const score = scoreOf(cell('score'));
      if (score === undefined) throw refuse(`the score is ${quoted(cell('score'))}; it must be 0, 1, 2 or blank`);
      // A spreadsheet may rewrite a text, as it does 007, but not into another row's.
      const moved = TEXTS.find((column, i) => {
        const text = comparable(cell(column));
        return text !== '' && text !== comparable(row[column]) && texts[i].has(text);
      });
      if (moved) throw refuse(`the ${moved} is another row's, not that of id ${id}; sort all columns together`);
      const earlier = found.get(row);
      if (earlier && earlier.score !== score)
        throw refuse(`id ${id} has the score ${score} here and ${earlier.score} on line ${earlier.line}`);
      found.set(row, { score, line });
    }
  }
  const news = [...found].filter(([row, { score }]) => row.score !== score);
  const changed = news.filter(([row]) => row.score !== null).length;
  const parts = `${whole(news.length - changed)} new, ${whole(changed)} changed, ${whole(found.size - news.length)} as before`;
  return {
    marks: news.map(([{ place }, { score }]) => [...place, score]),
    summary: `${document.name}: ${count(found.size, 'score')} (${parts})`,
  };
}

const quoted = (text: string): string => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);

/** Without the apostrophe that keeps a cell from being a formula, which some spreadsheets keep and others drop. */
const unguarded = (cell: string): string => cell.trim().replace(/^'+/, '');

const comparable = (text: string): string => asShown(unguarded(text));

/** `"Score (0 = …)"` is `score`. */
const titleOf = (cell: string): string =>
  cell
    .replace(/["']|\(.*/g, '')
    .trim()
    .toLowerCase();

/** The first line that some separator parts into titles with `id` and `score` among them. */
async function findHeader(document: Document): Promise<{ separator: string; titles: string[]; headerLine: number }> {
  let headerLine = 0;
  for await (const lines of linesOf(document)) {
    for (const line of lines) {
      headerLine++;
      for (const separator of /score/i.test(line) ? SEPARATORS : []) {
        const titles = splitLine(line, separator).map(titleOf);
        if (!titles.includes('id') || !titles.includes('score')) continue;
        const twice = ['id', 'score'].find((title) => titles.indexOf(title) !== titles.lastIndexOf(title));
        if (twice) throw InputError.at(document.name, headerLine, `two columns are called ${twice}; rename one`);
        return { separator, titles, headerLine };
      }
    }
  }
  throw InputError.at(document.name, 1, 'no row names the columns id and score; keep the header of the sheet');
}

function splitLine(line: string, delimiter: string): string[] {
  return parse(line, { ...CSV, delimiter, ltrim: delimiter !== '\t', skip_records_with_error: true })[0] ?? [];
}
