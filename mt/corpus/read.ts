import { InputError } from '../errors.js';
import { delimitedRows } from './formats/delimited.js';
import type { Detected } from './formats/detect.js';
import { readAligned } from './formats/lines.js';
import type { Reading } from './formats/reading.js';
import { readTable } from './formats/table.js';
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

/** The rarer formats are loaded when they are met, so that a command starts quickly. */
async function* inFormat(documents: Detected[], reading: Reading): PairBatches {
  const [document] = documents;
  const { name, format, delimiter = '\t' } = document;
  switch (format) {
    case 'lines':
      return yield* readAligned(documents);
    case 'sgm':
      return yield* (await import('./formats/sgm.js')).readSgm(documents);
    case 'tmx':
      return yield* (await import('./formats/tmx.js')).readTmx(document, reading);
    case 'tsv':
    case 'csv':
      return yield* readTable(name, delimitedRows(document, delimiter), reading);
    case 'jsonl':
    case 'parquet': {
      const { jsonRecords, parquetRecords, recordRows } = await import('./formats/records.js');
      const records = format === 'jsonl' ? jsonRecords(document) : parquetRecords(document);
      return yield* readTable(name, recordRows(name, records), reading);
    }
  }
}
