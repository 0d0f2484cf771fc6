import { lineBlocks } from '../io/blocks.js';
import type { Input } from '../io/lines.js';
import type { Progress } from '../progress.js';
import { ByteBuffer } from '../text/byte-buffer.js';
import { ByteTable } from '../text/byte-table.js';
import { wordEnd } from './words.js';

const COUNT_BYTES = 8;

/** How often each word of a tokenised text occurs, in order of first appearance. Progress is in bytes. */
export async function countWords(input: Input, progress?: Progress): Promise<Map<string, number>> {
  const table = new ByteTable();
  const text = new ByteBuffer();
  for await (const { bytes } of lineBlocks(input, progress)) {
    text.load(bytes);
    countBlock(text.view, bytes.length, table);
  }
  const counts = new Map<string, number>();
  for (const [word, value] of table.entries(COUNT_BYTES)) counts.set(word, table.records.view.getFloat64(value, true));
  return counts;
}

function countBlock(text: DataView, size: number, table: ByteTable): void {
  for (let start = 0; start < size;) {
    const end = wordEnd(text, start);
    if (end > start) {
      const value = table.find(text, start, end) || table.add(text, start, end, COUNT_BYTES);
      const counts = table.records.view;
      counts.setFloat64(value, counts.getFloat64(value, true) + 1, true);
    }
    start = end + 1;
  }
}
