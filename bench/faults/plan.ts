import { Random } from '../../mt/random.js';
import { KINDS } from './kinds.js';
import type { KindName } from './kinds.js';
import { ACTIVITIES } from './recipe.js';

export interface Fault {
  kind: KindName;
  activity: string;
  /** From 0 to 1: how far into the activity it comes or, in training, how far into all the steps. */
  moment: number;
}

/**
 * Each kind has its share of 50 faults, or else `each`. Every kind that can strikes training, which has most to lose;
 * the other faults are dealt out so that no activity has a second before all have one.
 */
export function planFaults(seed: number, kinds: KindName[], each?: number): Fault[] {
  const random = new Random(seed);
  const unplaced = kinds.flatMap((kind) => {
    const { share, only }: { share: number; only?: string } = KINDS[kind];
    return Array.from({ length: each ?? share }, (_, i) => ({
      kind,
      activity: only ?? (i === 0 ? 'train' : undefined),
    }));
  });
  const deck: string[] = [];
  function deal(): string {
    if (deck.length === 0) deck.push(...random.shuffle(ACTIVITIES.filter((activity) => activity !== 'train')));
    return deck.pop() as string;
  }
  return random
    .shuffle(unplaced)
    .map(({ kind, activity }) => ({ kind, activity: activity ?? deal(), moment: random.next() }));
}
