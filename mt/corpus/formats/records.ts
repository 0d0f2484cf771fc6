// JSON Lines and Parquet: records whose fields, flattened, are a table's columns.
import { isUtf8 } from 'node:buffer';
import { InputError } from '../../errors.js';
import { linesOf } from '../document.js';
import type { Document } from '../document.js';
import { BATCH_SIZE, isBlank } from '../pair.js';
import { MAX_COLUMNS } from './table.js';
import type { Row } from './table.js';

interface Numbered {
  record: unknown;
  line: number;
}

const EXPECTED = 'expected one JSON object on each line';

/** Bounds the depth of a record too. */
const MAX_KEY_LENGTH = 500;

/** A row group is read whole. */
const MAX_ROW_GROUP_BYTES = 2 ** 30;

export async function* jsonRecords(document: Document): AsyncGenerator<Numbered[]> {
  let line = 0;
  for await (const lines of linesOf(document)) {
    yield lines.flatMap((text) => {
      line++;
      if (isBlank(text)) return [];
      if (text.trimStart()[0] === '[') throw InputError.at(document.name, line, `a JSON array; ${EXPECTED}`);
      try {
        const record: unknown = JSON.parse(text);
        if (typeof record === 'object' && record !== null) return [{ record, line }];
      } catch (error) {
        throw InputError.at(document.name, line, `${EXPECTED}: ${(error as Error).message}`);
      }
      throw InputError.at(document.name, line, EXPECTED);
    });
  }
}

export async function* parquetRecords({ name, path }: Document): AsyncGenerator<Numbered[]> {
  const { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } = await import('hyparquet');
  const { compressors } = await import('hyparquet-compressors');
  // Bad bytes become a lone surrogate, which is then refused with its row's number.
  const stringFromBytes = (bytes?: Uint8Array): string | undefined =>
    bytes && (isUtf8(bytes) ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString() : '\ud800');
  let line = 0;
  try {
    const file = await asyncBufferFromFile(path);
    const metadata = await parquetMetadataAsync(file);
    for (const group of metadata.row_groups) {
      if (group.total_byte_size > MAX_ROW_GROUP_BYTES) throw new Error('a row group is larger than the limit of 1 GiB');
      const rows = { rowStart: line, rowEnd: line + Number(group.num_rows) };
      const records = await parquetReadObjects({ file, metadata, compressors, parsers: { stringFromBytes }, ...rows });
      for (let i = 0; i < records.length; i += BATCH_SIZE) {
        yield records.slice(i, i + BATCH_SIZE).map((record) => ({ record, line: ++line }));
      }
    }
  } catch (error) {
    throw new InputError(`${name}: cannot be read as Parquet: ${(error as Error).message}`);
  }
}

/** Yields a header of the first records' fields, such as `translation.hi`, and then a row for each record. */
export async function* recordRows(name: string, batches: AsyncIterable<Numbered[]>): AsyncGenerator<Row[]> {
  let header: string[] | undefined;
  for await (const batch of batches) {
    if (batch.length === 0) continue;
    const records = batch.map(({ record }) => flatten(record, '', new Map()));
    if (!header) {
      header = [...new Set(records.flatMap((fields) => [...fields.keys()]))].slice(0, MAX_COLUMNS + 1);
      yield [{ cells: header, line: 0, isHeader: true }];
    }
    const keys = header;
    yield records.map((fields, i) => {
      const row = { cells: keys.map((key) => fields.get(key) ?? ''), line: batch[i].line };
      if (row.cells.every((cell) => cell.isWellFormed())) return row;
      throw InputError.at(name, row.line, 'the text is not valid Unicode');
    });
  }
}

function flatten(value: unknown, key: string, fields: Map<string, string>): Map<string, string> {
  if (value === null || value === undefined || key.length > MAX_KEY_LENGTH) return fields;
  if (typeof value !== 'object') return fields.set(key, String(value));
  for (const [name, inner] of Object.entries(value)) flatten(inner, key === '' ? name : `${key}.${name}`, fields);
  return fields;
}
