import { readFile, writeFile } from 'node:fs/promises';
import { InputError } from '../errors.js';
import type { Feeds } from './tensorflow/program.js';

export interface TensorFile {
  tensors: Feeds;
  metadata: Record<string, string>;
}

interface Entry {
  dtype: 'F32';
  shape: number[];
  data_offsets: [number, number];
}

/** Writes float32 tensors in the safetensors format: the header's length, a JSON header, then the bytes. */
export async function writeSafetensors(path: string, { tensors, metadata }: TensorFile): Promise<void> {
  const entries: Record<string, Entry> = {};
  let offset = 0;
  for (const [name, { values, shape }] of Object.entries(tensors)) {
    entries[name] = { dtype: 'F32', shape, data_offsets: [offset, (offset += values.byteLength)] };
  }
  const json = Buffer.from(JSON.stringify({ __metadata__: metadata, ...entries }));
  const header = Buffer.alloc(8 + Math.ceil(json.length / 8) * 8, ' ');
  header.writeBigUInt64LE(BigInt(header.length - 8));
  json.copy(header, 8);
  const data = Object.values(tensors).map(({ values }) =>
    Buffer.from(values.buffer, values.byteOffset, values.byteLength),
  );
  await writeFile(path, [header, ...data]);
}

export async function readSafetensors(path: string): Promise<TensorFile> {
  const bytes = await readFile(path);
  try {
    const start = 8 + Number(bytes.readBigUInt64LE());
    const { __metadata__: metadata, ...entries } = JSON.parse(bytes.toString('utf8', 8, start));
    const tensors: Feeds = {};
    for (const [name, { shape, data_offsets: offsets }] of Object.entries<Entry>(entries)) {
      const values = new Float32Array(
        bytes.buffer,
        bytes.byteOffset + start + offsets[0],
        (offsets[1] - offsets[0]) / 4,
      );
      tensors[name] = { values, shape };
    }
    return { tensors, metadata };
  } catch (cause) {
    throw new InputError(`${path} is damaged: it is not a whole safetensors file`, { cause });
  }
}
