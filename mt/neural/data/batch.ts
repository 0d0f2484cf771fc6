import type { Feeds, HostTensor } from '../tensorflow/program.js';
import { END } from './vocabulary.js';

/** A source sentence as ids: the tokens', then each factor's. Each ends with END. */
export type SourceIds = ArrayLike<number>[];

export interface Example {
  source: SourceIds;
  /** Ends with END. */
  target: ArrayLike<number>;
}

/** Examples in rows, and how long the rows are. */
export interface Batch {
  rows: Example[][];
  lengths: { source: number; target: number };
}

/** The real target tokens, without padding. */
export function tokensIn(...batches: Batch[]): number {
  return batches.flatMap(({ rows }) => rows.flat()).reduce((sum, { target }) => sum + target.length, 0);
}

/** Cuts a batch into at most `pieces` of one shape; a new shape would have to be compiled. */
export function splitBatch({ rows, lengths }: Batch, pieces: number): Batch[] {
  const size = Math.ceil(rows.length / pieces);
  const piece = (first: number): Batch => ({
    rows: Array.from({ length: size }, (_, i) => rows[first + i] ?? []),
    lengths,
  });
  return Array.from({ length: pieces }, (_, i) => piece(i * size)).filter((batch) => tokensIn(batch) > 0);
}

/** Lays sentences end to end in rows of `length`, with their positions and segment numbers; the rest is zero. */
function layOut(side: string, rows: ArrayLike<number>[][][], length: number): Feeds {
  const shape = [rows.length, length];
  const ids = rows[0][0].map(() => new Int32Array(rows.length * length));
  const [positions, segments] = [0, 1].map(() => new Float32Array(rows.length * length));
  rows.forEach((sentences, row) => {
    let start = row * length;
    sentences.forEach((columns, index) => {
      columns.forEach((column, f) => ids[f].set(column, start));
      for (let i = 0; i < columns[0].length; i++) {
        positions[start] = i;
        segments[start++] = index + 1;
      }
    });
  });
  const named = ids.map((values, f): [string, HostTensor] => [`${side}${f}`, { values, shape }]);
  return {
    ...Object.fromEntries(named),
    [`${side}Positions`]: { values: positions, shape },
    [`${side}Segments`]: { values: segments, shape },
  };
}

export function sourceFeeds(rows: SourceIds[][], length: number): Feeds {
  return layOut('source', rows, length);
}

/**
 * The inputs of a training step: `target0` is what the decoder reads, starting from END, and `target1` what it should
 * predict. `labelWeights` make the loss a mean over `tokens`, the real target tokens of this and any batches that it is
 * added to.
 */
export function trainingFeeds(batch: Batch, tokens = tokensIn(batch)): Feeds {
  const { rows, lengths } = batch;
  const sources = rows.map((row) => row.map(({ source }) => source));
  const targets = rows.map((row) => row.map(({ target }) => [[END, ...Array.from(target).slice(0, -1)], target]));
  const feeds = { ...sourceFeeds(sources, lengths.source), ...layOut('target', targets, lengths.target) };
  const weights = feeds.targetSegments.values.map((segment) => (segment > 0 ? 1 / tokens : 0));
  return { ...feeds, labelWeights: { values: weights, shape: [weights.length] } };
}
