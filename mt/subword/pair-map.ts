export const NONE = -1;

/** A hash table from two symbol ids to a number that is not negative. */
export class PairMap {
  /** Rows of left, right and value, probed linearly. */
  private rows = new Int32Array(3 * 1024).fill(NONE);
  private shift = 32 - 10;
  private count = 0;

  /** The value, or `NONE`. */
  get(left: number, right: number): number {
    return this.rows[this.rowOf(left, right) + 2];
  }

  /** Adds a pair that is not yet there. */
  add(left: number, right: number, value: number): void {
    if (6 * ++this.count > this.rows.length) this.grow();
    const row = this.rowOf(left, right);
    this.rows[row] = left;
    this.rows[row + 1] = right;
    this.rows[row + 2] = value;
  }

  private rowOf(left: number, right: number): number {
    const { rows } = this;
    let row = 3 * (Math.imul(Math.imul(left, 0x85ebca6b) ^ right, 0x9e3779b1) >>> this.shift);
    while (rows[row + 2] !== NONE && (rows[row] !== left || rows[row + 1] !== right)) {
      row = row + 3 === rows.length ? 0 : row + 3;
    }
    return row;
  }

  private grow(): void {
    const old = this.rows;
    this.rows = new Int32Array(2 * old.length).fill(NONE);
    this.shift--;
    this.count = 1;
    for (let row = 0; row < old.length; row += 3)
      if (old[row + 2] !== NONE) this.add(old[row], old[row + 1], old[row + 2]);
  }
}
