import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { lineBatches } from '../io/lines.js';

/** A plain local file, under the name that the user knows it by. */
export interface Document {
  name: string;
  path: string;
  /** Its path inside the archive that it came from. */
  member?: string;
}

const HEAD_BYTES = 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;

export function linesOf({ name, path }: Document): AsyncGenerator<string[]> {
  return lineBatches({ name, stream: createReadStream(path, { highWaterMark: CHUNK_BYTES }) });
}

/** The first bytes, enough to tell a format by. */
export function headOf({ path }: Document): Promise<Buffer> {
  return buffer(createReadStream(path, { end: HEAD_BYTES - 1 }));
}
