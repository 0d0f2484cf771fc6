// The safetensors format: the header's length, a JSON header, then each array's bytes.
import { open, writeFile } from 'node:fs/promises';
import type { FileHandle } from 'node:fs/promises';
import { InputError } from '../errors.js';

const TYPES = {
  F32: Float32Array,
  F64: Float64Array,
  I32: Int32Array,
  I16: Int16Array,
  U16: Uint16Array,
  I8: Int8Array,
  U8: Uint8Array,
};
type TypeName = keyof typeof TYPES;
export type TypedArray = (typeof TYPES)[TypeName]['prototype'];

export interface TensorFile<Values extends TypedArray = TypedArray> {
  tensors: Record<string, { values: Values; shape: number[] }>;
  metadata: Record<string, string>;
}

interface Entry {
  dtype: TypeName;
  shape: number[];
  data_offsets: [number, number];
}

/** Node reads less than 2 GiB in one call. */
const MOST_READ = 2 ** 30;

export async function writeSafetensors(path: string, { tensors, metadata }: TensorFile): Promise<void> {
  const entries: Record<string, Entry> = {};
  let offset = 0;
  for (const [name, { values, shape }] of Object.entries(tensors)) {
    const dtype = (Object.keys(TYPES) as TypeName[]).find((type) => values instanceof TYPES[type]) as TypeName;
    entries[name] = { dtype, shape, data_offsets: [offset, (offset += values.byteLength)] };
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

/** The arrays are read into shared memory, so that threads need no copies. */
export async function readSafetensors<Values extends TypedArray>(path: string): Promise<TensorFile<Values>> {
  await using file = await open(path);
  try {
    const { size } = await file.stat();
    const read = async (from: number, to: number): Promise<SharedArrayBuffer> => {
      if (to > size) throw new RangeError('past the end');
      return fill(file, new SharedArrayBuffer(to - from), from);
    };
    const start = 8 + Number(Buffer.from(await read(0, 8)).readBigUInt64LE());
    const { __metadata__: metadata, ...entries } = JSON.parse(Buffer.from(await read(8, start)).toString());
    const tensors = Object.entries<Entry>(entries).map(async ([name, { dtype, shape, data_offsets: offsets }]) => {
      const Type = TYPES[dtype] as unknown as new (buffer: SharedArrayBuffer) => Values;
      return [name, { values: new Type(await read(start + offsets[0], start + offsets[1])), shape }];
    });
    return { tensors: Object.fromEntries(await Promise.all(tensors)), metadata };
  } catch (cause) {
    throw new InputError(`${path} is damaged: it is not a whole safetensors file`, { cause });
  }
}

async function fill(file: FileHandle, buffer: SharedArrayBuffer, position: number): Promise<SharedArrayBuffer> {
  for (let done = 0; done < buffer.byteLength;) {
    const part = new Uint8Array(buffer, done, Math.min(MOST_READ, buffer.byteLength - done));
    const { bytesRead } = await file.read(part, 0, part.length, position + done);
    if (bytesRead === 0) throw new RangeError('cut short');
    done += bytesRead;
  }
  return buffer;
}
