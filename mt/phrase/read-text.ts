import { LF, lineBlocks } from '../io/blocks.js';
import type { Input } from '../io/lines.js';
import { wordEnd } from '../subword/words.js';
import { ByteBuffer } from '../text/byte-buffer.js';
import { ByteTable } from '../text/byte-table.js';
import { splitAtSpaces } from '../text/split.js';
import { TextBuilder } from './text.js';
import type { Text } from './text.js';
import type { Vocabulary } from './vocabulary.js';

/** Reads tokenised text as it is written, one sentence a line. Each different word is decoded only once. */
export async function readText(
  input: Input,
  blankLines: 'keep' | 'skip',
): Promise<{ text: Text; vocabulary: Vocabulary }> {
  const [builder, block, table] = [new TextBuilder(), new ByteBuffer(), new ByteTable()];
  const { vocabulary } = builder;
  const sentence: number[] = [];

  /** A record is a number of ids and then those, since other white space than a space may part words too. */
  function learn(start: number, end: number): number {
    const words = splitAtSpaces(block.bytes.toString('utf8', start, end));
    const record = table.add(block.view, start, end, 4 + 4 * words.length);
    table.records.view.setInt32(record, words.length, true);
    words.forEach((word, i) => table.records.view.setInt32(record + 4 + 4 * i, vocabulary.add(word), true));
    return record;
  }
  /** Returns where the next line starts. */
  function readLine(start: number): number {
    const { bytes, view } = block;
    let length = 0;
    do {
      const end = wordEnd(view, start);
      if (end > start) {
        let at = table.find(view, start, end) || learn(start, end);
        const records = table.records.view;
        for (let left = records.getInt32(at, true); left > 0; left--)
          sentence[length++] = records.getInt32((at += 4), true);
      }
      start = end + 1;
    } while (bytes[start - 1] !== LF);
    if (length > 0 || blankLines === 'keep') builder.addIds(sentence, length);
    return start;
  }
  for await (const { bytes } of lineBlocks(input)) {
    block.load(bytes);
    for (let at = 0; at < bytes.length;) at = readLine(at);
  }
  return { text: builder.finish(), vocabulary };
}
