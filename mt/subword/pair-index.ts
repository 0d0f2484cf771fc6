import { NONE, PairMap } from './pair-map.js';
import { Symbols } from './symbols.js';

/** Two symbols that stand side by side somewhere in the vocabulary. */
export interface Pair {
  id: number;
  left: number;
  right: number;
  /** Occurrences in the corpus. */
  count: number;
  /** Its stretch of `places`; until it has one, `end` counts its entries in the log. */
  start: number;
  end: number;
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
  /** The cells where each pair began. Later merges may have changed some of them. */
  private readonly places: Int32Array;
  private placesSize = 0;
  /** Each occurrence of a pair that has no places yet: its cell, then the pair's id. */
  private readonly log: Int32Array;
  private logSize = 0;
  private placedPairs = 0;

  constructor(words: [word: string, count: number][]) {
    const characters = words.reduce((sum, [word]) => sum + word.length, 0);
    this.cells = new Int32Array(FIELDS * characters);
    // A cell begins one pair at first, and its merging away makes at most two more.
    this.places = new Int32Array(3 * characters);
    this.log = new Int32Array(2 * characters);
    let cell = 0;
    for (const [word, count] of words) cell = this.addWord(word, count, cell);
  }

  /**
   * The pairs that are new since the last call, which must come before each merge. Only a new symbol makes new
   * occurrences, so from now on their counts can only fall.
   */
  takeNewPairs(): Pair[] {
    const added = this.pairs.slice(this.placedPairs);
    this.placedPairs = this.pairs.length;
    for (const pair of added) {
      pair.start = this.placesSize;
      this.placesSize += pair.end;
      pair.end = pair.start;
    }
    this.emptyLog();
    return added;
  }

  merge({ id, left, right, start, end }: Pair): void {
    const { cells, places } = this;
    const merged = this.symbols.add(this.symbols.texts[left] + this.symbols.texts[right]);
    // Places are in order, so where occurrences overlap, as in "aaa", the leftmost wins.
    for (let i = start; i < end; i++) if (cells[places[i] + PAIR] === id) this.mergeAt(places[i], merged);
  }

  private emptyLog(): void {
    const { log, logSize, pairs, places } = this;
    this.logSize = 0;
    for (let i = 0; i < logSize; i += 2) places[pairs[log[i + 1]].end++] = log[i];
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
      this.pairs.push({ id, left, right, count: 0, start: 0, end: 0 });
      this.pairIds.add(left, right, id);
    }
    const pair = this.pairs[id];
    this.cells[cell + PAIR] = id;
    this.log[this.logSize++] = cell;
    this.log[this.logSize++] = id;
    pair.end++;
    pair.count += this.cells[cell + COUNT];
  }
}
