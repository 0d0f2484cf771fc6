import type { Feeds, HostTensor } from '../tensorflow/program.js';
import { END } from './vocabulary.js';

/** A source sentence as ids: the tokens', then each factor's. Each ends with END. */
export type SourceIds = ArrayLike<number>[];

export interface Example {
  source: SourceIds;
  /** Ends with END. */
  target: ArrayLike<number>;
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
 * predict. `labelWeights` make the loss a mean over the `tokens` real target tokens.
 */
export function trainingFeeds(
  rows: Example[][],
  lengths: { source: number; target: number },
): { feeds: Feeds; tokens: number } {
  const sources = rows.map((row) => row.map(({ source }) => source));
  const targets = rows.map((row) => row.map(({ target }) => [[END, ...Array.from(target).slice(0, -1)], target]));
  const feeds = { ...sourceFeeds(sources, lengths.source), ...layOut('target', targets, lengths.target) };
  const tokens = rows.flat().reduce((sum, { target }) => sum + target.length, 0);
  const weights = feeds.targetSegments.values.map((segment) => (segment > 0 ? 1 / tokens : 0));
  return { feeds: { ...feeds, labelWeights: { values: weights, shape: [weights.length] } }, tokens };
}
