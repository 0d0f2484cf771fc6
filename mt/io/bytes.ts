import { open } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import type { Readable } from 'node:stream';
import { InputError } from '../errors.js';
import type { Progress } from '../progress.js';

/** A file's path, or a stream with the name that messages give it. */
export type Input = string | { name: string; stream: Readable };

export const inputName = (input: Input): string => (typeof input === 'string' ? input : input.name);

const CHUNK_BYTES = 256 * 1024;

/** The system's and zlib's error codes that mean a mistake of the user's. */
const CAUSES = new Map([
  ['ENOENT', 'no such file'],
  ['ENOTDIR', 'no such file'],
  ['EISDIR', 'is a folder, not a file'],
  ['EACCES', 'permission denied'],
  ['Z_BUF_ERROR', 'the gzip data is cut short'],
  ['Z_DATA_ERROR', 'the gzip data is damaged'],
]);

/** Yields an input's content, unpacked if it is gzip. Progress is in bytes of the file as it is stored. */
export async function* byteChunks(input: Input, progress?: Progress): AsyncGenerator<Buffer> {
  try {
    yield* gunzipped(stored(input, progress));
  } catch (error) {
    const cause = CAUSES.get((error as NodeJS.ErrnoException).code ?? '');
    throw cause ? new InputError(`${inputName(input)}: ${cause}`) : error;
  }
}

async function* stored(input: Input, progress?: Progress): AsyncGenerator<Buffer> {
  const { stream, size } = typeof input === 'string' ? await openFile(input) : { ...input, size: undefined };
  let done = 0;
  for await (const chunk of stream) {
    const bytes: Buffer = Buffer.isBuffer(chunk) ? chunk : Buffer.from(chunk);
    yield bytes;
    done += bytes.length;
    progress?.(done, size);
  }
}

async function openFile(path: string): Promise<{ stream: Readable; size?: number }> {
  const file = await open(path);
  const { size } = await file.stat();
  // A named pipe's size is 0.
  return { stream: file.createReadStream({ highWaterMark: CHUNK_BYTES }), size: size || undefined };
}

/** Gzip is known by its first two bytes, since a download or a pipe has no file name to go by. */
async function* gunzipped(chunks: AsyncGenerator<Buffer>): AsyncGenerator<Buffer> {
  try {
    let head = Buffer.alloc(0);
    while (head.length === 0 || (head.length === 1 && head[0] === 0x1f)) {
      const next = await chunks.next();
      if (next.done) break;
      head = Buffer.concat([head, next.value]);
    }
    const all = prepend(head, chunks);
    if (head[0] !== 0x1f || head[1] !== 0x8b) return yield* all;
    const { createGunzip } = await import('node:zlib');
    // A failure on either side destroys the gunzip stream, and so is thrown from here.
    yield* pipeline(all, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  } finally {
    // Not awaited: a read from an idle pipe may be pending.
    chunks.return(undefined).catch(() => {});
  }
}

async function* prepend(head: Buffer, rest: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  yield head;
  yield* rest;
}
