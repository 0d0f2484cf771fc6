import { ByteBuffer, copyBytes } from './byte-buffer.js';
import { ByteTable } from './byte-table.js';

/** A full cache starts afresh; the frequent entries are back within a few lines. */
const CACHE_BYTES = 64 * 1024 * 1024;

/** Writes at most four bytes for each one read, from `at`, and returns where it stopped. */
export type Rewrite = (input: ByteBuffer, start: number, end: number, output: ByteBuffer, at: number) => number;

/** Rewrites stretches of a block of text into an output block, and remembers the result for each. */
export class Rewriter {
  readonly input = new ByteBuffer();
  readonly output = new ByteBuffer();
  private readonly cache = new ByteTable();

  constructor(
    private readonly rewrite: Rewrite,
    private readonly cacheBytes = CACHE_BYTES,
  ) {}

  /** Starts on a block. The buffers then stay in place until the next one. */
  load(bytes: Uint8Array): void {
    this.input.load(bytes);
    this.output.reserve(4 * bytes.length);
  }

  /** Writes the result for a stretch of the input at `at` in the output, and returns where it ends. */
  write(start: number, end: number, at: number): number {
    const value = this.cache.find(this.input.view, start, end);
    if (value === 0) return this.writeNew(start, end, at);
    const records = this.cache.records.view;
    const length = records.getInt32(value, true);
    copyBytes(records, value + 4, length, this.output.view, at);
    return at + length;
  }

  private writeNew(start: number, end: number, at: number): number {
    const { cache, input, output } = this;
    const length = this.rewrite(input, start, end, output, at) - at;
    if (cache.size > this.cacheBytes) cache.clear();
    const value = cache.add(input.view, start, end, 4 + length);
    cache.records.view.setInt32(value, length, true);
    copyBytes(output.view, at, length, cache.records.view, value + 4);
    return at + length;
  }
}
