import { appendFileSync, closeSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { Example } from './batch.js';

/** The most tokens on either side of an example: attention's memory grows with the square of this. */
export const MAX_TOKENS = 1024;

export function fits({ source, target }: Example): boolean {
  return source[0].length <= MAX_TOKENS && target.length <= MAX_TOKENS;
}

export interface Examples {
  /** The source's length and then the target's, for each example. */
  lengths: Int32Array;
  get(index: number): Example;
}

export function lengthsOf(examples: Example[]): Int32Array {
  return Int32Array.from(examples.flatMap(({ source, target }) => [source[0].length, target.length]));
}

const [LENGTHS, IDS] = ['lengths.int32', 'examples.int32'];

export class ExampleWriter {
  private readonly files: number[];

  constructor(folder: string) {
    this.files = [LENGTHS, IDS].map((name) => openSync(join(folder, name), 'w'));
  }

  write(examples: Example[]): void {
    const columns = examples.flatMap(({ source, target }) => [...source, target]);
    const ids = new Int32Array(columns.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const column of columns) {
      ids.set(column, at);
      at += column.length;
    }
    appendFileSync(this.files[0], new Uint8Array(lengthsOf(examples).buffer));
    appendFileSync(this.files[1], new Uint8Array(ids.buffer));
  }

  close(): void {
    this.files.forEach((file) => closeSync(file));
  }
}

/** Reads examples from disk as they are asked for; only their lengths and offsets are in memory. */
export function openExamples(folder: string, sourceColumns: number): Examples {
  const lengths = new Int32Array(new Uint8Array(readFileSync(join(folder, LENGTHS))).buffer);
  const offsets = new Float64Array(lengths.length / 2 + 1);
  for (let i = 1; i < offsets.length; i++) {
    offsets[i] = offsets[i - 1] + lengths[2 * i - 2] * sourceColumns + lengths[2 * i - 1];
  }
  const file = openSync(join(folder, IDS), 'r');
  return {
    lengths,
    get(index) {
      const ids = new Int32Array(offsets[index + 1] - offsets[index]);
      readSync(file, ids, 0, ids.byteLength, offsets[index] * ids.BYTES_PER_ELEMENT);
      const length = lengths[2 * index];
      const source = Array.from({ length: sourceColumns }, (_, f) => ids.subarray(f * length, (f + 1) * length));
      return { source, target: ids.subarray(sourceColumns * length) };
    },
  };
}
