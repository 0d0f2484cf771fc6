import { firstPair } from '../table/table.js';
import type { PhraseTable } from '../table/table.js';
import { UNKNOWN } from '../vocabulary.js';
import { BEST_CASE, FIGURES } from './options.js';
import type { Choices, Options } from './options.js';
import type { Source } from './tables.js';

/** A sentence's options, and the best that each stretch of it could score if order and context did not matter. */
export class Chart {
  readonly length: number;
  readonly longest: number;
  /** By span, which is `start * longest + length - 1`. */
  readonly choices: (Choices | undefined)[];
  readonly order: Source['order'];
  private readonly futures: Float64Array;

  constructor({ words, copies, order }: Source, table: PhraseTable, options: Options) {
    this.order = order;
    const length = (this.length = words.length);
    const longest = (this.longest = table.longest[0]);
    this.choices = new Array(length * longest).fill(undefined);
    this.futures = new Float64Array((length + 1) ** 2).fill(-Infinity);
    for (let start = length; start >= 0; start--) {
      const row = start * (length + 1);
      this.futures[row + start] = 0;
      for (let end = start + 1; end <= Math.min(length, start + longest); end++) {
        const known = words[end - 1] !== UNKNOWN;
        const pair = known ? firstPair(table, words, start, end) : -1;
        const choices = pair >= 0 ? options.ofPhrase(pair) : end === start + 1 && options.ofVerbatim(copies[start]);
        if (choices) {
          this.choices[start * longest + end - start - 1] = choices;
          const best = options.figures[choices[0] * FIGURES + BEST_CASE];
          for (let to = end; to <= length; to++) {
            this.futures[row + to] = Math.max(this.futures[row + to], best + this.future(end, to));
          }
        }
        if (!known) break;
      }
    }
  }

  future(start: number, end: number): number {
    return this.futures[start * (this.length + 1) + end];
  }
}
