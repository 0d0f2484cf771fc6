import { CsvError, parse } from 'csv-parse';
import type { Options } from 'csv-parse';
import { finished } from 'node:stream/promises';
import { InputError } from '../../errors.js';
import { MAX_LINE_BYTES } from '../../io/blocks.js';
import { linesOf } from '../document.js';
import type { Document } from '../document.js';
import type { Row } from './table.js';

/** Lenient, for files typed by hand: a quote inside a cell is text, and a space may follow the separator. */
export const CSV: Options = { record_delimiter: '\n', relax_column_count: true, relax_quotes: true, ltrim: true };

const STRICT_TSV: Options = { delimiter: '\t', record_delimiter: '\n', relax_column_count: true };

/** Separators of files that, unless a spreadsheet wrote them, have no quoting. */
export const PLAIN_SEPARATORS = ['\t', '|||'];

export async function* delimitedRows(document: Document, delimiter: string): AsyncGenerator<Row[]> {
  if (!PLAIN_SEPARATORS.includes(delimiter)) yield* quotedRows(document, { ...CSV, delimiter });
  else if (delimiter === '\t' && (await isQuotedTsv(document))) yield* quotedRows(document, STRICT_TSV);
  else yield* plainRows(document, delimiter);
}

async function* plainRows(document: Document, delimiter: string): AsyncGenerator<Row[]> {
  let line = 0;
  for await (const lines of linesOf(document))
    yield lines.map((text) => ({ cells: text.split(delimiter), line: ++line }));
}

async function* quotedRows(document: Document, options: Options): AsyncGenerator<Row[]> {
  // Counted here, since the parser takes a lone CR for a line and runs ahead of its reader.
  let line = 1;
  const unclosed = (): InputError =>
    InputError.at(document.name, line, 'a quote opens a cell and does not close it; write a quote in a cell as ""');
  const rows: Row[] = [];
  const onRecord = ({ record: cells, raw }: { record: string[]; raw: string }): null => {
    // The lenient parser keeps the quote of a cell that ends badly, together with the rows that it swallowed.
    if (cells.some((cell) => cell[0] === '"' && cell.includes('\n')) && !raw.includes('"""')) throw unclosed();
    rows.push({ cells, line });
    line += raw.split('\n').length - 1;
    return null;
  };
  const parser = parse({ ...options, raw: true, max_record_size: MAX_LINE_BYTES, on_record: onRecord as never });
  parser.on('error', () => {});
  try {
    for await (const lines of linesOf(document)) {
      const chunk = lines.join('\n') + '\n';
      await new Promise<void>((resolve, reject) => parser.write(chunk, (error) => (error ? reject(error) : resolve())));
      yield rows.splice(0);
    }
    await finished(parser.end().resume());
    yield rows;
  } catch (error) {
    throw error instanceof CsvError ? unclosed() : error;
  }
}

/**
 * Spreadsheets and pandas quote TSV as they do CSV; in a corpus's TSV a quote is text. A file counts as quoted
 * only if all of it parses so, into rows of one width, and it has quotes that nothing else explains.
 */
async function isQuotedTsv(document: Document): Promise<boolean> {
  const plainWidths = new Set<number>();
  let [some, every] = [false, true];
  for await (const rows of plainRows(document, '\t')) {
    for (const { cells } of rows) {
      if (cells.length === 1 && cells[0] === '') continue;
      const quoted = cells.some((cell) => cell.startsWith('"'));
      some ||= quoted;
      every &&= quoted || cells.length === 1;
      plainWidths.add(cells.length);
    }
  }
  if (!some) return false;
  const widths = new Set<number>();
  let escapes = false;
  try {
    for await (const rows of quotedRows(document, STRICT_TSV)) {
      for (const { cells } of rows) {
        const swallowed = (cell: string): boolean => cell.includes('\t') && (cell.includes('\n') || cells.length === 1);
        if (cells.some(swallowed)) return false;
        escapes ||= cells.some((cell) => cell.includes('"') || (plainWidths.size > 1 && /[\t\n]/.test(cell)));
        if (cells.length > 1) widths.add(cells.length);
      }
    }
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
  return widths.size === 1 && (escapes || every);
}
