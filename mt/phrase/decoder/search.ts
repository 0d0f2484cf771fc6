// Stack decoding (Koehn, 2004). A stack holds the hypotheses that cover the same number of source words. Each way to
// extend a hypothesis waits in its stack's queue under an estimate, and only the most promising are scored by the
// language model, as in cube pruning.
import { withRoom } from '../../io/shared.js';
import { ADJACENCY, DISTANCE, LANGUAGE_MODEL, ORIENTATION, PRECEDENCE } from '../features.js';
import type { LanguageModel } from '../lm/language-model.js';
import { DISCONTINUOUS, MONOTONE, NEXT, PREVIOUS, SWAP } from '../orientation.js';
import { END } from '../vocabulary.js';
import type { Chart } from './chart.js';
import {
  countOnes,
  leadingOnes,
  orientationToNext,
  orientationToPrevious,
  spanBits,
  sumOverSkipped,
} from './coverage.js';
import { BACK, END_AT, FIELDS, GAP, Lattice, MASK, NONE, OPTION, START, STATE } from './lattice.js';
import { BEST_NEXT, ESTIMATE, FIGURES, ORIENTED, SCORE } from './options.js';
import type { Choices, Options } from './options.js';
import { Queue } from './queue.js';

export interface Pruning {
  /** The hypotheses of a stack that are extended. */
  beam: number;
  /** The extensions that are scored to fill a stack. */
  pops: number;
}

/** An extension: a hypothesis, a span, the rank of the span's next option, and that option's orientation. */
const [FROM, SPAN_START, SPAN_END, RANK, SLOT, EXTENSION] = [0, 1, 2, 3, 4, 5];

/** The log probability that the jump back to an open gap is taken to have, in the lexicalised model. */
const RETURN_SCORE = -2.5;

export class Search {
  readonly lattice: Lattice;
  private readonly queues: Queue[] = [];
  private readonly ranking = new Queue();
  private extensions = new Int32Array(0);
  /** For each extension: its score without the option, and the estimate for the words that it leaves. */
  private figures = new Float64Array(0);
  private extensionCount = 0;
  private readonly returnScore: number;

  constructor(
    private readonly options: Options,
    private readonly languageModel: LanguageModel,
    private readonly weights: Float64Array,
    private readonly limit: number,
    private readonly pruning: Pruning,
    bidirectional: boolean,
  ) {
    this.lattice = new Lattice(bidirectional);
    const jumps = [PREVIOUS, NEXT].flatMap((side) => [side + SWAP, side + DISCONTINUOUS]);
    this.returnScore = jumps.reduce(
      (sum, slot) => sum + (RETURN_SCORE * weights[ORIENTATION + slot]) / jumps.length,
      0,
    );
  }

  /** Fills the lattice, and returns the finished hypotheses that lead their states. */
  run(chart: Chart): number[] {
    const { lattice } = this;
    while (this.queues.length <= chart.length) this.queues.push(new Queue());
    this.extensionCount = 0;
    lattice.clear();
    lattice.openStack(1);
    lattice.fields.fill(0, 0, FIELDS);
    lattice.fields[OPTION] = lattice.fields[BACK] = NONE;
    lattice.fields[STATE] = this.languageModel.initial;
    lattice.scores[0] = 0;
    lattice.futures[0] = chart.future(0, chart.length);
    lattice.commit();
    for (let covered = 0; covered < chart.length; covered++) {
      const { ranking } = this;
      for (const leader of lattice.leaders()) ranking.push(leader, this.promise(leader));
      for (let kept = 0; kept < this.pruning.beam && ranking.size > 0; kept++, ranking.pop()) {
        this.offerExtensions(chart, ranking.top, covered);
      }
      ranking.size = 0;
      this.fillStack(chart, this.queues[covered + 1]);
    }
    return lattice.leaders();
  }

  private promise(hypothesis: number): number {
    const { fields, scores, futures } = this.lattice;
    const at = hypothesis * FIELDS;
    const next = hypothesis === 0 ? 0 : this.options.figures[fields[at + OPTION] * FIGURES + BEST_NEXT];
    const owed = this.owed(fields[at + GAP], fields[at + MASK], fields[at + END_AT]);
    return scores[hypothesis] + futures[hypothesis] + next + owed;
  }

  /** The reordering cost that is sure to come: back to the gap, and over what is covered (Moore and Quirk, 2007). */
  private owed(gap: number, mask: number, end: number): number {
    return this.weights[DISTANCE] * (Math.abs(end - gap) + countOnes(mask)) + (mask === 0 ? 0 : this.returnScore);
  }

  private offerExtensions(chart: Chart, hypothesis: number, covered: number): void {
    const { limit, lattice, weights } = this;
    const { figures } = this.options;
    const { length, longest, order } = chart;
    const at = hypothesis * FIELDS;
    const gap = lattice.fields[at + GAP];
    const mask = lattice.fields[at + MASK];
    const lastStart = lattice.fields[at + START];
    const lastEnd = lattice.fields[at + END_AT];
    const last = lattice.fields[at + OPTION];
    const most = this.extensionCount + (limit + 1) * longest;
    const extensions = (this.extensions = withRoom(this.extensions, most * EXTENSION));
    const scores = (this.figures = withRoom(this.figures, most * 2));
    // A phrase that leaves the gap open must end near enough for a jump back to it.
    const reach = Math.min(length, gap + limit);
    for (let start = gap, free = gap; start === gap || start < reach; start++) {
      const ahead = mask >>> (start - gap);
      if (ahead & 1) free = start + 1;
      if (ahead & 1 || Math.abs(start - lastEnd) > limit) continue;
      // The stretch of words left that holds `start` is from `free` up to `blocked`.
      const blocked = ahead === 0 ? length : start + leadingOnes(~ahead);
      const others = lattice.futures[hypothesis] - chart.future(free, blocked) + chart.future(free, start);
      let jumped = lattice.scores[hypothesis] + weights[DISTANCE] * Math.abs(start - lastEnd);
      if (order) jumped += weights[ADJACENCY] * order.adjacency[lastEnd * length + start];
      const furthest = Math.min(blocked, start + longest, start > gap ? reach : length);
      for (let end = start + 1; end <= furthest; end++) {
        if (order)
          jumped += weights[PRECEDENCE] * sumOverSkipped(order.precedence, (end - 1) * length, gap, mask, start);
        const choices = chart.choices[start * longest + end - start - 1];
        if (choices === undefined) continue;
        const slot = ORIENTED + PREVIOUS + orientationToPrevious(gap, mask, lastEnd, start, end);
        const next = ORIENTED + NEXT + orientationToNext(gap, mask, lastStart, lastEnd, start, end);
        const extension = this.extensionCount++;
        extensions[extension * EXTENSION + FROM] = hypothesis;
        extensions[extension * EXTENSION + SPAN_START] = start;
        extensions[extension * EXTENSION + SPAN_END] = end;
        extensions[extension * EXTENSION + RANK] = 0;
        extensions[extension * EXTENSION + SLOT] = slot;
        const score = (scores[2 * extension] = jumped + (last === NONE ? 0 : figures[last * FIGURES + next]));
        const future = (scores[2 * extension + 1] = others + chart.future(end, blocked));
        const bits = mask | spanBits(gap, start, end);
        const closed = leadingOnes(bits);
        const best = choices[0] * FIGURES;
        const promise = score + future + this.owed(gap + closed, bits >>> closed, end);
        this.queues[covered + end - start].push(extension, promise + figures[best + ESTIMATE] + figures[best + slot]);
      }
    }
  }

  private fillStack(chart: Chart, queue: Queue): void {
    const { lattice, extensions, options, languageModel } = this;
    const { figures } = options;
    const weight = this.weights[LANGUAGE_MODEL];
    const pops = Math.min(this.pruning.pops, queue.size * options.limit);
    lattice.openStack(pops);
    const { fields } = lattice;
    for (let popped = 0; popped < pops && queue.size > 0; popped++) {
      const extension = queue.top;
      const from = extensions[extension * EXTENSION + FROM] * FIELDS;
      const start = extensions[extension * EXTENSION + SPAN_START];
      const end = extensions[extension * EXTENSION + SPAN_END];
      const slot = extensions[extension * EXTENSION + SLOT];
      const rank = extensions[extension * EXTENSION + RANK]++;
      const choices = chart.choices[start * chart.longest + end - start - 1] as Choices;
      const own = choices[rank] * FIGURES;
      if (rank + 1 === choices.length) queue.pop();
      else {
        const next = choices[rank + 1] * FIGURES;
        const change = figures[next + ESTIMATE] + figures[next + slot] - figures[own + ESTIMATE] - figures[own + slot];
        queue.replaceTop(extension, queue.topPriority + change);
      }

      const at = lattice.size * FIELDS;
      const bits = fields[from + MASK] | spanBits(fields[from + GAP], start, end);
      const closed = leadingOnes(bits);
      let score = this.figures[2 * extension] + figures[own + SCORE] + figures[own + slot];
      score += weight * options.scoreWords(choices[rank], fields[from + STATE]);
      if ((fields[at + GAP] = fields[from + GAP] + closed) === chart.length) {
        score += weight * languageModel.score(languageModel.state, END) + this.weights[DISTANCE] * (chart.length - end);
        score += figures[own + ORIENTED + NEXT + (end === chart.length ? MONOTONE : DISCONTINUOUS)];
      }
      fields[at + MASK] = bits >>> closed;
      fields[at + START] = start;
      fields[at + END_AT] = end;
      fields[at + OPTION] = choices[rank];
      fields[at + STATE] = languageModel.state;
      fields[at + BACK] = from / FIELDS;
      lattice.scores[lattice.size] = score;
      lattice.futures[lattice.size] = this.figures[2 * extension + 1];
      lattice.commit();
    }
    queue.size = 0;
  }
}
