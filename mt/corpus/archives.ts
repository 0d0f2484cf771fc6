import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { crc32 } from 'node:zlib';
import { InputError } from '../errors.js';

/** A regular file in an archive. Links and folders are never members. */
export interface Member {
  name: string;
  /** As the archive declares it. */
  size: number;
  content(): AsyncIterable<Buffer>;
}

/** Whether an error says that the archive is broken. A failed system call, such as a write to a full disk, does not. */
export function isBrokenArchive(error: unknown): boolean {
  return !(error instanceof InputError || 'syscall' in (error as Error));
}

export async function* tarMembers(path: string): AsyncGenerator<Member> {
  const { extract } = await import('tar-stream');
  // A failure to read destroys the extractor, and so is thrown from the loop.
  for await (const entry of pipeline(createReadStream(path), extract(), () => {})) {
    const { name, type, size = 0 } = entry.header;
    async function* content(): AsyncGenerator<Buffer> {
      // A small archive can be found cut short before its last member is asked for, and reading that would never end.
      if (entry.destroyed) throw new Error(`${name} is cut short`);
      yield* entry as AsyncIterable<Buffer>;
    }
    if (type === 'file') yield { name, size, content };
    entry.resume();
  }
}

export async function* zipMembers(path: string): AsyncGenerator<Member> {
  const { default: yauzl } = await import('yauzl');
  // Names stay bytes, which yauzl does not vet; they are labels here, never paths.
  const zip = await yauzl.openPromise(path, { decodeStrings: false });
  for await (const entry of zip.eachEntry()) {
    const name = entry.fileName.toString().replaceAll('\\', '/');
    if (name.endsWith('/')) continue;
    async function* content(): AsyncGenerator<Buffer> {
      if (entry.isEncrypted()) throw new Error(`${name} is encrypted`);
      let checksum = 0;
      for await (const chunk of await zip.openReadStreamPromise(entry)) {
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
      if (checksum !== entry.crc32) throw new Error(`${name} fails its checksum`);
    }
    yield { name, size: entry.uncompressedSize, content };
  }
}
