import { BACK, FIELDS } from './lattice.js';
import type { Lattice } from './lattice.js';
import { Queue } from './queue.js';

/** A path that follows `parent` from the end of the sentence back to `depth`, takes a rival there, and then the best. */
interface Detour {
  parent: number[];
  depth: number;
  rivals: number[];
  rank: number;
}

/** Yields the paths through a lattice, best first, each as its hypotheses from the last to the first. */
export function* bestPaths(lattice: Lattice, finished: number[]): Generator<{ path: number[]; score: number }> {
  const { fields, scores } = lattice;
  const byScore = (hypotheses: number[]): number[] => hypotheses.sort((a, b) => scores[b] - scores[a]);
  const sorted = new Map<number, number[]>();
  const [queue, detours] = [new Queue(), [] as Detour[]];
  /** `score` is that of the same path with the rival before. */
  function offer(parent: number[], depth: number, rivals: number[], rank: number, score: number): void {
    if (rank >= rivals.length) return;
    const loss = rank === 0 ? 0 : scores[rivals[rank - 1]] - scores[rivals[rank]];
    queue.push(detours.push({ parent, depth, rivals, rank }) - 1, score - loss);
  }
  const ends = byScore(finished.flatMap((leader) => lattice.rivals(leader)));
  offer([], 0, ends, 0, scores[ends[0]]);
  while (queue.size > 0) {
    const [{ parent, depth, rivals, rank }, score] = [detours[queue.top], queue.topPriority];
    queue.pop();
    const path = parent.slice(0, depth);
    for (let at = rivals[rank]; at !== 0; at = fields[at * FIELDS + BACK]) path.push(at);
    yield { path, score };
    offer(parent, depth, rivals, rank + 1, score);
    for (let i = depth + 1; i < path.length; i++) {
      let others = sorted.get(path[i]);
      if (!others) sorted.set(path[i], (others = byScore(lattice.rivals(path[i]))));
      offer(path, i, others, 1, score);
    }
  }
}
