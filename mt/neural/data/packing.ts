/** One batch. An epoch's plans are all in memory, so its rows are not arrays of their own. */
export interface Plan {
  /** Each row's examples, followed by ROW_END. */
  layout: Int32Array;
  lengths: { source: number; target: number };
}

const ROW_END = -1;

export function rowsOf({ layout }: Plan): number[][] {
  const rows: number[][] = [[]];
  for (const example of layout) {
    if (example === ROW_END) rows.push([]);
    else rows[rows.length - 1].push(example);
  }
  return rows.slice(0, -1);
}

/** How many examples that fit no row are passed over before a batch counts as full. */
const LOOKAHEAD = 64;

const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

/**
 * Packs examples end to end into rows, so that a batch is a random sample and yet has little padding. Rows hold about
 * three mean sentences, as longer ones waste attention and shorter ones space. An example that is longer than that
 * goes into a batch whose rows are two, four or more times as long, so that a run meets only a few shapes.
 * `lengths` holds each example's source and target length, and `order` the examples to use.
 */
export function pack(lengths: Int32Array, order: ArrayLike<number>, batchTokens: number): Plan[] {
  const totals = [0, 0];
  lengths.forEach((length, i) => (totals[i % 2] += length));
  const target = roundUp(Math.min((3 * totals[1]) / order.length, batchTokens), 16);
  const source = roundUp((target * totals[0]) / totals[1], 8);

  // queues[n] needs rows 2^n times as long; each is taken from its end.
  const queues: number[][] = [];
  for (let i = order.length - 1; i >= 0; i--) {
    const stretch = Math.max(1, lengths[2 * order[i]] / source, lengths[2 * order[i] + 1] / target);
    const doublings = Math.ceil(Math.log2(stretch));
    while (queues.length <= doublings) queues.push([]);
    queues[doublings].push(order[i]);
  }

  const plans: Plan[] = [];
  for (let doublings = queues.length - 1; doublings >= 0; doublings--) {
    const rowLengths = { source: source << doublings, target: target << doublings };
    const rowCount = Math.max(1, Math.floor(batchTokens / rowLengths.target));
    const usable = queues.slice(0, doublings + 1).reverse();
    while (queues[doublings].length > 0) plans.push(fill(lengths, usable, rowCount, rowLengths));
  }
  return plans;
}

/** First fit, from each queue in turn. What fits nowhere goes back, to be first in the next batch. */
function fill(lengths: Int32Array, queues: number[][], rowCount: number, rowLengths: Plan['lengths']): Plan {
  const rows = Array.from({ length: rowCount }, () => ({ ...rowLengths, examples: [] as number[] }));
  for (const queue of queues) {
    const passedOver: number[] = [];
    while (queue.length > 0 && passedOver.length < LOOKAHEAD) {
      const example = queue.pop() as number;
      const [source, target] = [lengths[2 * example], lengths[2 * example + 1]];
      const row = rows.find((room) => room.source >= source && room.target >= target);
      if (!row) {
        passedOver.push(example);
        continue;
      }
      row.examples.push(example);
      row.source -= source;
      row.target -= target;
    }
    queue.push(...passedOver.reverse());
  }
  return { layout: Int32Array.from(rows.flatMap(({ examples }) => [...examples, ROW_END])), lengths: rowLengths };
}
