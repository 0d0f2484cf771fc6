import type { Merge } from './codes.js';
import { Heap } from './heap.js';
import { NONE, PairMap } from './pair-map.js';
import { Symbols } from './symbols.js';

/** A candidate merge is one number, its rank times this plus its offset, so that the heap orders by both. */
const OFFSETS = 2 ** 30;

/** Applies merges to a word in UTF-8, in n log n time. */
export class Merger {
  private readonly symbols = new Symbols();
  private readonly ranks = new PairMap();
  /** The symbol that each merge makes. */
  private readonly results: Int32Array;
  private readonly queue = new Heap<number>((a, b) => a < b);

  // The word's pieces as a linked list, each known by the offset of its first byte.
  private symbol = new Int32Array(0);
  private previous = new Int32Array(0);
  private next = new Int32Array(0);
  /** Of the merge with the next piece, or `NONE`. */
  private rank = new Int32Array(0);

  constructor(merges: readonly Merge[]) {
    this.results = Int32Array.from(merges, ([leftText, rightText], rank) => {
      const [left, right] = [this.symbols.idOf(leftText), this.symbols.idOf(rightText)];
      if (this.ranks.get(left, right) === NONE) this.ranks.add(left, right, rank);
      return this.symbols.idOf(leftText + rightText);
    });
  }

  /**
   * The piece at offset `i` of the word ends at `result[i]`, and the first is at 0. Valid until the next call. A merge
   * for which `skip` is true is passed over, until another has been made (Provilkov and others, "BPE-Dropout").
   */
  split(bytes: Uint8Array, start: number, end: number, skip?: () => boolean): Int32Array {
    const length = end - start;
    this.readCharacters(bytes, start, length);
    const { queue, symbol, previous, next, rank } = this;
    for (let at = 0; at < length; at = next[at]) this.rate(at, length);

    const merged: number[] = [];
    const skipped: number[] = [];
    for (let best = queue.pop(); best !== undefined; best = queue.pop()) {
      const current = Math.floor(best / OFFSETS);
      const at = best - current * OFFSETS;
      if (rank[at] === current && skip?.()) {
        skipped.push(best);
      } else if (rank[at] === current) {
        const second = next[at];
        symbol[at] = this.results[current];
        next[at] = next[second];
        previous[next[at]] = at;
        rank[at] = rank[second] = NONE;
        merged.push(at);
      }
      // As in subword-nmt, a merge is made throughout the word before the pairs that it creates are looked at.
      if ((queue.peek() ?? Infinity) < (current + 1) * OFFSETS) continue;
      while (merged.length > 0 && skipped.length > 0) queue.push(skipped.pop() as number);
      for (let piece = merged.pop(); piece !== undefined; piece = merged.pop()) {
        if (piece > 0) this.rate(previous[piece], length);
        this.rate(piece, length);
      }
    }
    return next;
  }

  private rate(at: number, length: number): void {
    const second = this.next[at];
    const rank = second < length ? this.ranks.get(this.symbol[at], this.symbol[second]) : NONE;
    this.rank[at] = rank;
    if (rank !== NONE) this.queue.push(rank * OFFSETS + at);
  }

  private readCharacters(bytes: Uint8Array, start: number, length: number): void {
    if (this.next.length <= length) {
      [this.symbol, this.previous, this.next, this.rank] = [0, 1, 2, 3].map(() => new Int32Array(2 * length + 1));
    }
    for (let at = 0; at < length;) {
      const lead = bytes[start + at];
      const size = lead < 0x80 ? 1 : Math.clz32(~lead << 24);
      let code = size === 1 ? lead : lead & (0x7f >> size);
      for (let i = 1; i < size; i++) code = (code << 6) | (bytes[start + at + i] & 0x3f);
      this.symbol[at] = this.symbols.ofCharacter(code, at + size === length);
      this.next[at] = at + size;
      this.previous[at + size] = at;
      at += size;
    }
  }
}
