import { withRoom } from '../../io/shared.js';
import { NEXT, ORIENTATIONS, PREVIOUS } from '../orientation.js';

/** A candidate's row: four translation scores, six orientation counts, then what it is and where it was first seen. */
export const [FORWARD, BACKWARD, FORWARD_LEXICAL, BACKWARD_LEXICAL, ORIENTED] = [0, 1, 2, 3, 4];
export const [SEEN, PHRASE, FIRST, LAST_WORD] = [0, 1, 2, 3].map((column) => ORIENTED + ORIENTATIONS + column);
export const ROW = LAST_WORD + 1;

/** The target phrases that one source phrase has been seen with. */
export class Candidates {
  rows = new Float64Array(ROW);
  size = 0;
  /** The sum of their counts. */
  total = 0;
  /** By target phrase: its row plus one. */
  private readonly rowOf: Int32Array;

  constructor(targetPhrases: number) {
    this.rowOf = new Int32Array(targetPhrases);
  }

  clear(): void {
    for (let row = 0; row < this.size; row++) this.rowOf[this.rows[row * ROW + PHRASE]] = 0;
    this.size = this.total = 0;
  }

  /** Counts an occurrence, and returns where its row starts. */
  add(phrase: number, first: number, last: number, previous: number, next: number): number {
    const at = (this.rowOf[phrase] ||= this.newRow(phrase, first, last)) * ROW - ROW;
    this.rows[at + SEEN]++;
    this.rows[at + ORIENTED + PREVIOUS + previous]++;
    this.rows[at + ORIENTED + NEXT + next]++;
    this.total++;
    return at;
  }

  private newRow(phrase: number, first: number, last: number): number {
    const at = this.size * ROW;
    const rows = (this.rows = withRoom(this.rows, at + ROW));
    for (let column = ORIENTED; column <= SEEN; column++) rows[at + column] = 0;
    rows[at + FORWARD_LEXICAL] = rows[at + BACKWARD_LEXICAL] = -Infinity;
    rows[at + PHRASE] = phrase;
    rows[at + FIRST] = first;
    rows[at + LAST_WORD] = last;
    return ++this.size;
  }
}
