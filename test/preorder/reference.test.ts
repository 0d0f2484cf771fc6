import { expect, test } from 'vitest';
import { kendallTau, leftLeaningWords, referencePlaces, targetPositions } from '../../mt/preorder/reference.js';
import { parseLinks } from '../../mt/text/pharaoh.js';

test('a word stands at the middle of its links, so that one stray link does not move it', () => {
  expect(targetPositions(3, parseLinks('0-30 0-9 0-10 2-4 2-3'))).toEqual([10, NaN, 3]);
});

test('a word with no link goes with the neighbour that it leans on', () => {
  const positions = [NaN, 2, NaN, NaN, 0, NaN];
  expect([...referencePlaces(positions, () => false)]).toEqual([4, 5, 0, 1, 2, 3]);
  expect([...referencePlaces(positions, (i) => i <= 2)]).toEqual([3, 4, 5, 0, 1, 2]);
  expect([...referencePlaces([NaN, NaN, NaN], () => false)]).toEqual([0, 1, 2]);
});

test('a word leans towards the neighbour that it stays near', () => {
  const tokens = ['राम', 'ने', 'एक', 'आम', 'खाया'];
  expect(leftLeaningWords([{ tokens, positions: [0, 0, 3, 4, 1] }])).toEqual(new Set(['ने', 'आम']));
});

test('tau counts the pairs of linked words that have different positions', () => {
  expect(kendallTau([0, 1, NaN, 1, 5])).toBe(1);
  expect(kendallTau([3, 2, 1])).toBe(-1);
  expect(kendallTau([0, 3, 1, 2])).toBe((4 - 2) / 6);
  expect(kendallTau([1, NaN, 1])).toBeNaN();
});
