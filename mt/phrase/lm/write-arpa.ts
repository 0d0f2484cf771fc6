import { LF, SPACE } from '../../io/blocks.js';
import { ByteBuffer, copyBytes } from '../../text/byte-buffer.js';
import { Vocabulary } from '../vocabulary.js';
import { TAB, writeDecimal } from './arpa-fields.js';
import { escapeWord } from './arpa-words.js';
import type { Ngrams } from './ngrams.js';

const CHUNK_BYTES = 1 << 18;
/** Enough for two numbers, whatever float32 holds. */
const NUMBER_BYTES = 128;
/** This many bytes are copied for every word, since a loop whose length varies is slow to predict. */
const AT_ONCE = 16;

/** Yields the model as an ARPA file, in pieces of whole lines. */
export function* formatArpa(ngrams: Ngrams): Generator<Uint8Array> {
  const { orders } = ngrams;
  const counts = Array.from(orders.subarray(1), (end, n) => `ngram ${n + 1}=${end - orders[n]}\n`);
  yield Buffer.from(`\\data\\\n${counts.join('')}`);
  const formatter = new Formatter(ngrams);
  for (let n = 0; n < counts.length; n++) {
    yield Buffer.from(`\n\\${n + 1}-grams:\n`);
    for (const path = orders.slice(0, n + 1); path[n] < orders[n + 1];) yield formatter.chunk(path);
  }
  yield Buffer.from('\n\\end\\\n');
}

class Formatter {
  /** Every word's bytes, and where each starts. */
  private readonly names = new ByteBuffer();
  private readonly starts: Int32Array;
  private readonly out = new ByteBuffer();

  constructor(private readonly ngrams: Ngrams) {
    const names = Vocabulary.fromBytes(ngrams.vocabulary).words.map(escapeWord);
    this.names.load(Buffer.from(names.join('') + ' '.repeat(AT_ONCE)));
    this.starts = new Int32Array(names.length + 1);
    names.forEach((name, id) => (this.starts[id + 1] = this.starts[id] + Buffer.byteLength(name)));
    const longest = names.reduce((most, _, id) => Math.max(most, this.starts[id + 1] - this.starts[id]), AT_ONCE);
    this.out.reserve(CHUNK_BYTES + NUMBER_BYTES + ngrams.orders.length * (longest + 1));
  }

  /** Some lines of one order. `path` has the next n-gram after each of its beginnings, and is moved on. */
  chunk(path: Int32Array): Uint8Array {
    const { orders, words, scores, backoffs, children } = this.ngrams;
    const { starts } = this;
    const names = this.names.view;
    const { bytes, view } = this.out;
    const n = path.length - 1;
    let at = 0;
    for (; path[n] < orders[n + 1] && at < CHUNK_BYTES; path[n]++) {
      for (let k = n - 1; k >= 0; k--) {
        // It is mostly one step or none, which needs no branch.
        path[k] += +(children[path[k] + 1] <= path[k + 1]);
        while (children[path[k] + 1] <= path[k + 1]) path[k]++;
      }
      at = writeDecimal(view, at, scores[path[n]] / Math.LN10);
      for (let k = 0; k <= n; k++) {
        const word = words[path[k]];
        bytes[at++] = k === 0 ? TAB : SPACE;
        const [start, length] = [starts[word], starts[word + 1] - starts[word]];
        copyBytes(names, start, Math.max(length, AT_ONCE), view, at);
        at += length;
      }
      if (path[n] < backoffs.length) {
        bytes[at] = TAB;
        at = writeDecimal(view, at + 1, backoffs[path[n]] / Math.LN10);
      }
      bytes[at++] = LF;
    }
    return this.out.copy(at);
  }
}
