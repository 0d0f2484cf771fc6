import type { Symbols } from './ngrams.js';

/** How far from the table's diagonal the search looks. It is sacreBLEU's, on which the scores of long lines depend. */
const BEAM = 25;
const UNREACHED = 1 << 29;

/** How the cheapest edits pair a hypothesis with its reference. */
export interface Alignment {
  /** For each place in the reference, from before its first word to after its last: that place in the hypothesis. */
  places: number[];
  /** 1 for each word that is not matched by the same word on the other side. */
  wrongInHypothesis: number[];
  wrongInReference: number[];
}

/**
 * Levenshtein distance from a reference to the orderings of one hypothesis. Row `i` of the table stands for the
 * hypothesis's first `i` words. Only a band of each row is searched and kept, so a long line costs linear time.
 */
export class EditDistance {
  private readonly slope: number;
  private readonly beam: number;
  private readonly stride: number;
  /** The bands of the ordering that was last loaded. */
  private readonly bands: number[];
  /** The whole row that is being worked on. */
  private readonly row: number[];

  constructor(
    private readonly reference: Symbols,
    private readonly length: number,
  ) {
    this.slope = reference.length / Math.max(1, length);
    // On a steep diagonal, the band widens so that each row's touches the next.
    this.beam = this.slope > 2 * BEAM ? Math.ceil(this.slope / 2 + BEAM) : BEAM;
    this.stride = Math.min(2 * this.beam, reference.length + 1);
    this.bands = new Array<number>((length + 1) * this.stride).fill(0);
    this.row = new Array<number>(reference.length + 1).fill(0);
  }

  /** The distance of an ordering, which `align` and `variant` then start from. */
  load(words: Symbols): number {
    const { row, bands } = this;
    this.restore(0);
    for (let i = 1; i <= this.length; i++) {
      this.advance(i, words[i - 1]);
      for (let j = this.first(i), end = this.end(i), at = i * this.stride; j < end; j++) bands[at++] = row[j];
    }
    return row[this.reference.length];
  }

  /** The distance of an ordering whose first `shared` words are those of the loaded one. */
  variant(words: Symbols, shared: number): number {
    this.restore(shared);
    for (let i = shared + 1; i <= this.length; i++) this.advance(i, words[i - 1]);
    return this.row[this.reference.length];
  }

  /** Walks back through the loaded table. Of equal edits, a substitution comes first and a missing word last. */
  align(words: Symbols): Alignment {
    const { reference } = this;
    const places = new Array<number>(reference.length + 1).fill(0);
    const wrongInHypothesis = new Array<number>(this.length).fill(1);
    const wrongInReference = new Array<number>(reference.length).fill(1);
    for (let i = this.length, j = reference.length; i > 0 && j > 0;) {
      const cost = this.cell(i, j);
      const wrong = words[i - 1] === reference[j - 1] ? 0 : 1;
      if (cost === this.cell(i - 1, j - 1) + wrong) {
        places[j] = i;
        wrongInHypothesis[--i] = wrongInReference[--j] = wrong;
      } else if (cost === this.cell(i - 1, j) + 1) i--;
      else places[j--] = i;
    }
    return { places, wrongInHypothesis, wrongInReference };
  }

  /** Turns row `i - 1` into row `i`, in place. */
  private advance(i: number, word: number): void {
    const { row, reference } = this;
    const end = this.end(i);
    let j = this.first(i);
    let diagonal = row[Math.max(0, j - 1)];
    let left = j === 0 ? ++row[j++] : (row[j - 1] = UNREACHED);
    for (; j < end; j++) {
      const above = row[j];
      left = row[j] = Math.min(word === reference[j - 1] ? diagonal : diagonal + 1, Math.min(above, left) + 1);
      diagonal = above;
    }
  }

  private restore(i: number): void {
    for (let j = 0; j < this.row.length; j++) this.row[j] = this.cell(i, j);
  }

  private cell(i: number, j: number): number {
    if (i === 0) return j < this.end(1) ? j : UNREACHED;
    const first = this.first(i);
    return j < first || j >= this.end(i) ? UNREACHED : this.bands[i * this.stride + j - first];
  }

  private first(i: number): number {
    return Math.max(0, Math.floor(i * this.slope) - this.beam);
  }

  private end(i: number): number {
    return Math.min(this.reference.length + 1, Math.floor(i * this.slope) + this.beam);
  }
}
