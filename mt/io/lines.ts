import { open, readFile } from 'node:fs/promises';
import type { FileHandle } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';

/** A file's path, or a stream with the name that messages give it. */
export type Input = string | { name: string; stream: Readable };

/** Yields the lines of a UTF-8 text, some thousands at a time. Lines end at LF only. */
export async function* lineBatches(input: Input): AsyncGenerator<string[]> {
  const bytes = typeof input === 'string' ? await readFile(input) : await buffer(input.stream);
  const lines = bytes.toString().split('\n');
  if (lines.at(-1) === '') lines.pop();
  yield lines;
}

export async function readLines(input: Input): Promise<string[]> {
  const batches: string[][] = [];
  for await (const batch of lineBatches(input)) batches.push(batch);
  return batches.flat();
}

/** Writes a text file a batch of lines at a time. */
export class LineWriter {
  private constructor(private readonly file: FileHandle) {}

  static async open(path: string): Promise<LineWriter> {
    return new LineWriter(await open(path, 'w'));
  }

  async write(lines: string[]): Promise<void> {
    if (lines.length > 0) await this.file.appendFile(lines.join('\n') + '\n');
  }

  close(): Promise<void> {
    return this.file.close();
  }
}

export async function writeLines(path: string, lines: string[]): Promise<void> {
  const writer = await LineWriter.open(path);
  await writer.write(lines).finally(() => writer.close());
}
