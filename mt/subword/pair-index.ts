import { NONE, PairMap } from './pair-map.js';
import { Symbols } from './symbols.js';

/** Two symbols that stand side by side somewhere in the vocabulary. */
export interface Pair {
  id: number;
  left: number;
  right: number;
  /** Occurrences in the corpus. */
  count: number;
  /** Its newest entry in the log of places, or `NONE`. */
  newest: number;
  /** Whether it is in `risen`. */
  rose: boolean;
}

/**
 * A cell is one symbol of one word: the pair that it begins, its neighbours, and the word's count. They lie side by
 * side, so that a visit reads one cache line.
 */
const PAIR = 0;
const PREVIOUS = 1;
const NEXT = 2;
const COUNT = 3;
const FIELDS = 4;

/** The vocabulary as linked lists of symbols, and where each pair occurs. A merge visits only its own occurrences. */
export class PairIndex {
  readonly symbols = new Symbols();
  private readonly pairs: Pair[] = [];
  private readonly pairIds = new PairMap();
  private readonly cells: Int32Array;
  /** Each entry is a cell where a pair began, and that pair's entry before it. Later merges may outdate an entry. */
  private readonly log: Int32Array;
  private logSize = 0;
  private risen: Pair[] = [];

  constructor(words: [word: string, count: number][]) {
    const characters = words.reduce((sum, [word]) => sum + word.length, 0);
    this.cells = new Int32Array(FIELDS * characters);
    // A cell is logged once at first, and its removal logs at most two others.
    this.log = new Int32Array(2 * 3 * characters);
    let cell = 0;
    for (const [word, count] of words) cell = this.addWord(word, count, cell);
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
    const merged = symbols.idOf(symbols.texts[pair.left] + symbols.texts[pair.right]);
    const places = this.placesOf(pair);
    // Occurrences overlap in "aaa", and the leftmost wins.
    if (pair.left === pair.right) places.sort((a, b) => a - b);
    for (let i = 0; i < places.length; i++) if (cells[places[i] + PAIR] === pair.id) this.mergeAt(places[i], merged);
  }

  private placesOf({ id, newest }: Pair): number[] {
    const { log, cells } = this;
    const places: number[] = [];
    for (let entry = newest; entry !== NONE; entry = log[entry + 1]) {
      if (cells[log[entry] + PAIR] === id) places.push(log[entry]);
    }
    return places;
  }

  private mergeAt(cell: number, merged: number): void {
    const { cells } = this;
    const before = cells[cell + PREVIOUS];
    const second = cells[cell + NEXT];
    const after = cells[second + NEXT];
    this.remove(cell);
    cells[cell + NEXT] = after;
    if (before !== NONE) this.record(before, this.remove(before).left, merged);
    if (after !== NONE) {
      cells[after + PREVIOUS] = cell;
      this.record(cell, merged, this.remove(second).right);
    }
  }

  /** Fills cells from `first`, and returns the next free one. */
  private addWord(word: string, count: number, first: number): number {
    const { cells } = this;
    let cell = first;
    for (let i = 0, previous = NONE; i < word.length; cell += FIELDS) {
      const code = word.codePointAt(i) ?? 0;
      i += code > 0xffff ? 2 : 1;
      const symbol = this.symbols.ofCharacter(code, i === word.length);
      cells[cell + PAIR] = NONE;
      cells[cell + PREVIOUS] = cell === first ? NONE : cell - FIELDS;
      cells[cell + NEXT] = i === word.length ? NONE : cell + FIELDS;
      cells[cell + COUNT] = count;
      if (cell > first) this.record(cell - FIELDS, previous, symbol);
      previous = symbol;
    }
    return cell;
  }

  /** Takes away the occurrence that begins at a cell, and returns its pair. */
  private remove(cell: number): Pair {
    const pair = this.pairs[this.cells[cell + PAIR]];
    pair.count -= this.cells[cell + COUNT];
    this.cells[cell + PAIR] = NONE;
    return pair;
  }

  private record(cell: number, left: number, right: number): void {
    let id = this.pairIds.get(left, right);
    if (id === NONE) {
      id = this.pairs.length;
      this.pairs.push({ id, left, right, count: 0, newest: NONE, rose: false });
      this.pairIds.add(left, right, id);
    }
    const pair = this.pairs[id];
    this.cells[cell + PAIR] = id;
    this.log[this.logSize] = cell;
    this.log[this.logSize + 1] = pair.newest;
    pair.newest = this.logSize;
    this.logSize += 2;
    pair.count += this.cells[cell + COUNT];
    if (!pair.rose) this.risen.push(pair);
    pair.rose = true;
  }
}
