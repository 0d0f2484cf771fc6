import type { BlindRow } from '../assignment.js';

/** A rater's place among their rows. */
export class Cursor {
  at = 0;
  /** The first row of each sentence. */
  readonly starts: number[];

  constructor(readonly rows: BlindRow[]) {
    this.starts = rows.flatMap(({ source }, i) => (source === rows[i - 1]?.source ? [] : i));
    this.toUnrated();
  }

  get sentence(): number {
    return this.starts.findLastIndex((start) => start <= this.at);
  }

  byRows(step: number): void {
    if (this.rows[this.at + step]) this.at += step;
  }

  bySentences(step: number): void {
    this.at = this.starts[this.sentence + step] ?? this.at;
  }

  /** The first row from `from` on that has no score, or else the first of all. */
  toUnrated(from = this.at): void {
    const unrated = this.rows.flatMap(({ score }, i) => (score === null ? i : []));
    this.at = unrated.find((i) => i >= from) ?? unrated[0] ?? this.at;
  }

  /** Someone who is revising goes on row by row; otherwise to what is left. */
  score(score: number): void {
    const revising = this.rows[this.at].score !== null;
    this.rows[this.at].score = score;
    if (revising) this.byRows(1);
    else this.toUnrated();
  }
}
