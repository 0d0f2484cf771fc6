import { rank } from '../../aggregate.js';
import { InputError } from '../../errors.js';
import { holdsAll, languageInName, languageOfText, wordsOf } from '../identify.js';
import { isBlank } from '../pair.js';
import type { Pair, PairBatches } from '../pair.js';
import { chooseColumns, isTitled } from './columns.js';
import { oneLine } from './reading.js';
import type { Reading } from './reading.js';

export interface Row {
  cells: string[];
  line: number;
  /** Set by formats that name their columns, so that no header need be looked for. */
  isHeader?: boolean;
}

export const MAX_COLUMNS = 1000;
const SAMPLE_ROWS = 500;
/** How far down a header may be, under titles and notes. */
const HEADER_ROWS = 20;

/** The value that occurs most often; the first of equals. */
export function commonest(values: number[]): number {
  return rank(values.map((value) => [value, 1]))[0]?.[0] ?? 0;
}

/** Turns rows into pairs, leaving out titles, the header and empty rows. */
export async function* readTable(name: string, batches: AsyncIterable<Row[]>, reading: Reading): PairBatches {
  let convert: ((rows: Row[]) => Pair[]) | undefined;
  let start: Row[] = [];
  for await (const batch of batches) {
    const rows = batch.filter(({ cells }) => !cells.every(isBlank));
    if (convert) yield convert(rows);
    else if ((start = start.concat(rows)).length >= SAMPLE_ROWS) {
      convert = converter(name, start, reading);
      yield convert(start);
    }
  }
  if (!convert && start.length > 0) yield converter(name, start, reading)(start);
}

function converter(name: string, start: Row[], reading: Reading): (rows: Row[]) => Pair[] {
  const wide = start.find(({ cells }) => cells.length > MAX_COLUMNS);
  if (wide) throw InputError.at(name, wide.line || 1, `more than the limit of ${MAX_COLUMNS} columns`);
  const header = findHeader(start.slice(0, HEADER_ROWS), reading);
  const titles = header?.cells ?? [];
  const firstLine = header ? header.line + 1 : (start.find((row, i) => !isTitle(row, start[i + 1])) ?? start[0]).line;
  // Joined files repeat their header.
  const isData = ({ cells, line }: Row): boolean =>
    line >= firstLine && !(header && titles.every((title, i) => title === cells[i]));
  const rows = start
    .filter(isData)
    .slice(0, SAMPLE_ROWS)
    .map(({ cells }) => cells);
  if (rows.length === 0) return () => [];
  const columns = chooseColumns({ name, header: titles, rows }, reading);
  const width = reading.columns ? Infinity : titles.length || commonest(rows.map((cells) => cells.length));

  return (batch) =>
    batch.filter(isData).map(({ cells, line }) => {
      if (cells.length > width && !cells.slice(width).every(isBlank)) {
        const fix = 'a separator inside a text needs quotes around it; if the rest is to be ignored, set --columns';
        throw InputError.at(
          name,
          line,
          `the row has ${cells.length} cells, not ${width}: ${fix} (columns in a recipe)`,
        );
      }
      return { texts: columns.map((column) => oneLine(cells[column] ?? '')), file: name, line };
    });
}

/** One cell alone. In two columns that may be a pair with a blank side, unless an empty row sets it apart. */
function isTitle({ cells, line }: Row, next?: Row): boolean {
  return cells.filter((cell) => !isBlank(cell)).length === 1 && (cells.length !== 2 || next?.line !== line + 1);
}

const isLabel = (cell: string): boolean => cell.length <= 40 && wordsOf(cell).length <= 4 && !/[.!?।,]\s*$/.test(cell);

/** The row that names the languages or the columns asked for, or else a row of labels above the first pair. */
function findHeader(rows: Row[], { codes, columns }: Reading): Row | undefined {
  if (rows[0].isHeader) return rows[0];
  const wishes = Object.values(columns ?? {})
    .flat()
    .filter((wish) => typeof wish === 'string');
  const asked = rows.find(({ cells }) => wishes.some((wish) => cells.some((cell) => isTitled(cell, wish))));
  if (asked) return asked;

  const namesAll = (cells: string[]): boolean =>
    codes.every((code) => cells.some((cell) => isLabel(cell) && languageInName(cell) === code));
  const allLabels = (cells: string[]): boolean =>
    cells.every(isLabel) && new Set(cells.filter((cell) => /\p{L}/u.test(cell))).size > 1;
  const firstPair = rows.find(({ cells }) => holdsAll(cells, codes));
  if (!firstPair) return rows.find(({ cells }) => namesAll(cells));
  // "English, हिंदी" looks like a pair.
  if (namesAll(firstPair.cells.filter((cell) => isLabel(cell) && languageInName(cell) === languageOfText(cell, codes))))
    return firstPair;
  // A row that shares a cell with the first pair, such as a language code, is data.
  const above = rows
    .slice(0, rows.indexOf(firstPair))
    .filter(({ cells }) => cells.every((cell, i) => isBlank(cell) || cell !== firstPair.cells[i]));
  return above.findLast(({ cells }) => namesAll(cells)) ?? above.findLast(({ cells }) => allLabels(cells));
}
