import { InputError } from '../errors.js';
import { delimitedRows } from './formats/delimited.js';
import type { Detected } from './formats/detect.js';
import { readAligned } from './formats/lines.js';
import type { Reading } from './formats/reading.js';
import { jsonRecords, parquetRecords, recordRows } from './formats/records.js';
import { readSgm } from './formats/sgm.js';
import { readTable } from './formats/table.js';
import { readTmx } from './formats/tmx.js';
import type { PairBatches } from './pair.js';
import { matchSides, namedLanguage } from './sides.js';
import { refuseSwapped } from './swapped.js';

/** Sorts files into corpora: each a file with all the languages, or a source file and its references. */
export async function corporaAmong(documents: Detected[], { codes }: Reading): Promise<Detected[][]> {
  const isSide = ({ format }: Detected): boolean => format === 'lines' || format === 'sgm';
  const wholes = documents.filter((document) => !isSide(document));
  // Beside an archive's tables, text that names no language is a note.
  const isNote = (side: Detected): boolean => wholes.length > 0 && side.member !== undefined && !namedLanguage(side);
  const sides = documents.filter((document) => isSide(document) && !isNote(document));
  const corpora = [...wholes.map((whole) => [whole]), ...(sides.length > 0 ? await matchSides(sides, codes) : [])];
  return corpora.sort(([a], [b]) => documents.indexOf(a) - documents.indexOf(b));
}

/** Reads one corpus. */
export function readPairs(documents: Detected[], reading: Reading): PairBatches {
  const name = documents.map((document) => document.name).join(' and ');
  if (documents.some(({ format }) => format !== documents[0].format)) {
    throw new InputError(`${name}: SGM can only be matched with SGM, not with plain lines`);
  }
  const pairs = inFormat(documents, reading);
  return reading.codes.length > 1 ? refuseSwapped(name, pairs, reading.codes) : pairs;
}

function inFormat(documents: Detected[], reading: Reading): PairBatches {
  const [document] = documents;
  const { name, format, delimiter = '\t' } = document;
  switch (format) {
    case 'lines':
      return readAligned(documents);
    case 'sgm':
      return readSgm(documents);
    case 'tmx':
      return readTmx(document, reading);
    case 'tsv':
    case 'csv':
      return readTable(name, delimitedRows(document, delimiter), reading);
    case 'jsonl':
      return readTable(name, recordRows(name, jsonRecords(document)), reading);
    case 'parquet':
      return readTable(name, recordRows(name, parquetRecords(document)), reading);
  }
}
