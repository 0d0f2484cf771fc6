import { withRoom } from '../../io/shared.js';
import type { Discounts } from '../discounts.js';
import { ORIENTATIONS } from '../orientation.js';
import {
  COUNT,
  LAST,
  LENGTH,
  ORIENTATION_SCORES,
  ORIENTATION_STEP,
  RECORD,
  SCORE_STEP,
  SCORES,
  slotOf,
} from './table.js';
import type { PhraseTable } from './table.js';

const quantise = (score: number, step: number): number => Math.min(255, Math.round(score / step));

/** Takes the pairs of one source phrase after another. */
export class TableWriter {
  pairs = 0;
  private phrases = 0;
  private positions = new Int32Array(0);
  private records = new Uint8Array(0);
  private prints = new Float64Array(0);

  /** `scores` holds the four logarithms, and then the six probabilities of the orientations, from `at`. */
  add(position: number, length: number, count: number, scores: Float64Array, at: number): void {
    this.positions = withRoom(this.positions, this.pairs + 1);
    const records = (this.records = withRoom(this.records, (this.pairs + 1) * RECORD));
    const record = this.pairs * RECORD;
    this.positions[this.pairs++] = position;
    records[record + LENGTH] = length;
    records[record + COUNT] = Math.min(count, 255);
    for (let i = SCORES; i < ORIENTATION_SCORES; i++) records[record + i] = quantise(scores[at++], SCORE_STEP);
    for (let i = 0; i < ORIENTATIONS; i++) {
      records[record + ORIENTATION_SCORES + i] = quantise(Math.log(scores[at + i]), ORIENTATION_STEP);
    }
  }

  endPhrase(print: number): void {
    this.records[(this.pairs - 1) * RECORD + LENGTH] |= LAST;
    this.prints = withRoom(this.prints, this.phrases + 1);
    this.prints[this.phrases++] = print;
  }

  /** The discounts are known only once every pair has been counted, so they come off both probabilities here. */
  finish(discounts: Discounts): Pick<PhraseTable, 'index' | 'positions' | 'records'> {
    const { records, prints, pairs } = this;
    const cuts = Uint8Array.from({ length: 256 }, (_, count) =>
      quantise(Math.log(1 - discounts[Math.min(count, 3)] / count), SCORE_STEP),
    );
    const index = new Int32Array(2 * Math.ceil(1.5 * this.phrases + 1));
    for (let pair = 0, first = 0, phrase = 0; pair < pairs; pair++) {
      const record = pair * RECORD;
      for (let at = record + SCORES; at < record + SCORES + 2; at++) {
        records[at] = Math.min(255, records[at] + cuts[records[record + COUNT]]);
      }
      if (records[record + LENGTH] < LAST) continue;
      const slot = slotOf(index, prints[phrase]);
      index[slot] = prints[phrase++] | 0;
      index[slot + 1] = first + 1;
      first = pair + 1;
    }
    return { index, positions: this.positions.subarray(0, pairs), records: records.subarray(0, pairs * RECORD) };
  }
}
