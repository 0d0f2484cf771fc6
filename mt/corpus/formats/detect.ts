import { parse } from 'csv-parse/sync';
import { InputError } from '../../errors.js';
import { headOf } from '../document.js';
import type { Document } from '../document.js';
import { holdsAll } from '../identify.js';
import { isBlank } from '../pair.js';
import { CSV, PLAIN_SEPARATORS } from './delimited.js';
import type { Format } from './names.js';
import type { Reading } from './reading.js';
import { commonest } from './table.js';
import { xmlEncoding } from './xml-text.js';

export interface Detected extends Document {
  format: Format;
  delimiter?: string;
}

/** In order of preference: the rarer a character is in text, the likelier it is there as a separator. */
const CSV_SEPARATORS = [';', ',', '|'];
const SAMPLE_LINES = 200;
/** Titles and a header, which are not pairs. */
const OTHER_ROWS = 5;

/** What a file is known to hold: one language, all of them, or (among several files) either. */
type Role = 'side' | 'whole' | 'either';

/** Tells a file's format from its content, since a download has no extension and ".txt" says nothing. */
export async function detect(document: Document, role: Role, reading: Reading): Promise<Detected> {
  const head = await headOf(document);
  const text = new TextDecoder(xmlEncoding(head).match(/^utf-16.e$/)?.[0]).decode(head);
  const marked = reading.format ?? markedFormat(head, text);
  if (text === '') throw new InputError(`${document.name}: the file is empty`);
  if (role === 'side') return { ...document, format: marked === 'sgm' ? 'sgm' : 'lines' };
  if (marked && marked !== 'tsv' && marked !== 'csv') return { ...document, format: marked };

  const named = marked ?? /\.(tsv|csv)(\.gz)?$/i.exec(document.name)?.[1].toLowerCase();
  const isTable = named !== undefined || reading.columns !== undefined;
  const separators = separatorsFor(marked, isTable, role, reading);
  const lines = text.split(/\r*\n/, SAMPLE_LINES).filter((line) => !isBlank(line));
  const scores = separators.map((separator) => score(lines, separator, reading));
  const best = Math.max(0, ...scores);
  if (best === 0 && !isTable) return { ...document, format: 'lines' };
  const delimiter = best > 0 ? separators[scores.indexOf(best)] : named === 'csv' ? ',' : '\t';
  return { ...document, format: delimiter === '\t' ? 'tsv' : 'csv', delimiter };
}

function separatorsFor(marked: Format | undefined, isTable: boolean, role: Role, { codes }: Reading): string[] {
  if (marked) return marked === 'tsv' ? ['\t'] : CSV_SEPARATORS;
  if (isTable || (role === 'whole' && codes.length > 1)) return [...PLAIN_SEPARATORS, ...CSV_SEPARATORS];
  // Plain sentences hold commas, and may hold a word in another script.
  return codes.length > 1 ? PLAIN_SEPARATORS : [];
}

function markedFormat(head: Buffer, text: string): Format | undefined {
  if (text.startsWith('PAR1') && head.includes(0)) return 'parquet';
  // Under a stray first line too, so that it is refused as JSON and not cut at its commas.
  if (/^(\[\s*)?\{\s*"|^[^\n]*\n\{"/.test(text.trimStart())) return 'jsonl';
  const root = /<(?![?!])(\w+)/.exec(/^\s*</.test(text) ? text : '')?.[1].toLowerCase() ?? '';
  if (root === 'tmx') return 'tmx';
  return /^(srcset|refset|tstset|mteval|doc)$/.test(root) && /<seg[\s>]/i.test(text) ? 'sgm' : undefined;
}

/** How many rows a separator cuts evenly; 0 unless it parts the languages in about half of them or more. */
function score(lines: string[], delimiter: string, { codes }: Reading): number {
  const plain = PLAIN_SEPARATORS.includes(delimiter);
  const rows: string[][] = plain
    ? lines.map((line) => line.split(delimiter))
    : parse(lines.join('\n'), { ...CSV, delimiter, skip_records_with_error: true });
  const cut = rows.filter((cells) => cells.length > 1);
  if (cut.filter((cells) => holdsAll(cells, codes)).length < Math.max(1, (rows.length - OTHER_ROWS) / 2)) return 0;
  const width = commonest(cut.map((cells) => cells.length));
  return cut.filter((cells) => plain || cells.length === width).length;
}
