import { NONE, PairMap } from './pair-map.js';
import { Symbols } from './symbols.js';

/** Two symbols that stand side by side somewhere in the vocabulary. */
export interface Pair {
  left: number;
  right: number;
  /** Occurrences in the corpus. */
  count: number;
  /** The cells where it has begun; later merges may have changed some of them. */
  cells: number[];
  /** Whether it is in `risen`. */
  rose: boolean;
}

/** A cell is one symbol of one word: a row of these fields, side by side so that a visit reads one cache line. */
const [SYMBOL, PREVIOUS, NEXT, WORD, FIELDS] = [0, 1, 2, 3, 4];

/** The vocabulary as linked lists of symbols, and where each pair occurs. A merge visits only its own occurrences. */
export class PairIndex {
  readonly symbols = new Symbols();
  private readonly pairs: Pair[] = [];
  private readonly pairIds = new PairMap();
  private readonly cells: Int32Array;
  private readonly wordCounts: Float64Array;
  private risen: Pair[] = [];

  constructor(words: [word: string, count: number][]) {
    this.cells = new Int32Array(FIELDS * words.reduce((sum, [word]) => sum + word.length, 0));
    this.wordCounts = Float64Array.from(words, ([, count]) => count);
    let cell = 0;
    for (const [id, [word]] of words.entries()) cell = this.addWord(word, id, cell);
  }

  /** The pairs whose counts have risen since the last call. */
  takeRisen(): Pair[] {
    const { risen } = this;
    for (const pair of risen) pair.rose = false;
    this.risen = [];
    return risen;
  }

  merge(pair: Pair): void {
    const { cells, symbols } = this;
    const { left, right } = pair;
    const merged = symbols.idOf(symbols.texts[left] + symbols.texts[right]);
    // Occurrences overlap in "aaa", and the leftmost wins.
    const places = left === right ? Int32Array.from(pair.cells).sort() : pair.cells;
    pair.cells = [];
    for (let i = 0; i < places.length; i++) {
      const cell = places[i];
      const second = cells[cell + NEXT];
      if (cells[cell + SYMBOL] !== left || second === NONE || cells[second + SYMBOL] !== right) continue;
      const before = cells[cell + PREVIOUS];
      const after = cells[second + NEXT];
      const count = this.wordCounts[cells[cell + WORD]];
      cells[cell + SYMBOL] = merged;
      cells[cell + NEXT] = after;
      cells[second + SYMBOL] = NONE;
      if (before !== NONE) {
        this.pairOf(cells[before + SYMBOL], left).count -= count;
        this.record(before, cells[before + SYMBOL], merged, count);
      }
      if (after !== NONE) {
        cells[after + PREVIOUS] = cell;
        this.pairOf(right, cells[after + SYMBOL]).count -= count;
        this.record(cell, merged, cells[after + SYMBOL], count);
      }
    }
    pair.count = 0;
  }

  /** Fills cells from `first`, and returns the next free one. */
  private addWord(word: string, id: number, first: number): number {
    const { cells } = this;
    let cell = first;
    for (let i = 0; i < word.length; cell += FIELDS) {
      const code = word.codePointAt(i) ?? 0;
      i += code > 0xffff ? 2 : 1;
      const symbol = this.symbols.ofCharacter(code, i === word.length);
      cells[cell + SYMBOL] = symbol;
      cells[cell + PREVIOUS] = cell === first ? NONE : cell - FIELDS;
      cells[cell + NEXT] = i === word.length ? NONE : cell + FIELDS;
      cells[cell + WORD] = id;
      if (cell > first) this.record(cell - FIELDS, cells[cell - FIELDS + SYMBOL], symbol, this.wordCounts[id]);
    }
    return cell;
  }

  private record(cell: number, left: number, right: number, count: number): void {
    const pair = this.pairOf(left, right);
    pair.count += count;
    pair.cells.push(cell);
    if (!pair.rose) this.risen.push(pair);
    pair.rose = true;
  }

  private pairOf(left: number, right: number): Pair {
    let id = this.pairIds.get(left, right);
    if (id === NONE) {
      id = this.pairs.push({ left, right, count: 0, cells: [], rose: false }) - 1;
      this.pairIds.add(left, right, id);
    }
    return this.pairs[id];
  }
}
