import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  FAR_AFTER,
  FAR_BEFORE,
  JUST_AFTER,
  JUST_BEFORE,
  pairIndex,
  relationTable,
} from '../../mt/preorder/relations.js';
import { bestOrder } from '../../mt/preorder/search.js';
import { Random } from '../../mt/random.js';

/** Every order that a tree of kept and swapped spans can give. */
function treeOrders(start: number, end: number): number[][] {
  if (end - start === 1) return [[start]];
  return Array.from({ length: end - start - 1 }, (_, i) => start + i + 1).flatMap((split) =>
    treeOrders(start, split).flatMap((left) =>
      treeOrders(split, end).flatMap((right) => [
        [...left, ...right],
        [...right, ...left],
      ]),
    ),
  );
}

test('finds the tree with the most pairs in the right order, as trying them all does', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 6 }), fc.integer(), (length, seed) => {
      const [relations, random] = [relationTable(), new Random(seed)];
      for (let j = 0; j < length; j++) {
        for (let i = 0; i < j; i++) {
          relations[pairIndex(i, j) + FAR_AFTER] = 1 - (relations[pairIndex(i, j) + FAR_BEFORE] = random.next());
        }
      }
      const right = (a: number, b: number) =>
        relations[a < b ? pairIndex(a, b) + FAR_AFTER : pairIndex(b, a) + FAR_BEFORE];
      const score = (order: number[]) =>
        order.flatMap((b, j) => order.slice(0, j).map((a) => right(a, b))).reduce((x, y) => x + y, 0);
      expect(score(bestOrder(relations, length))).toBeCloseTo(Math.max(...treeOrders(0, length).map(score)), 9);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('where precedence is in doubt, words that belong together stay together', () => {
  const relations = relationTable();
  const set = (i: number, j: number, probabilities: Record<number, number>) =>
    Object.entries(probabilities).forEach(([relation, p]) => (relations[pairIndex(i, j) + Number(relation)] = p));
  // By precedence alone, word 2 would come between the other two.
  set(0, 1, { [JUST_AFTER]: 1 });
  set(0, 2, { [FAR_AFTER]: 0.6, [JUST_BEFORE]: 0.4 });
  set(1, 2, { [JUST_AFTER]: 0.45, [FAR_BEFORE]: 0.55 });
  expect(bestOrder(relations, 3)).toEqual([0, 1, 2]);
});
