import { open } from 'node:fs/promises';
import type { FileHandle } from 'node:fs/promises';
import type { Progress } from '../progress.js';
import { blockLines, lineBlocks } from './blocks.js';
import type { Input } from './bytes.js';

export { inputName } from './bytes.js';
export type { Input } from './bytes.js';

/**
 * Yields the lines of a UTF-8 text, plain or gzipped, some thousands at a time. Lines end at LF only; a BOM and the
 * CR of a CRLF are dropped. Progress is in bytes.
 */
export async function* lineBatches(input: Input, progress?: Progress): AsyncGenerator<string[]> {
  for await (const { bytes } of lineBlocks(input, progress)) yield blockLines(bytes);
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
