import { expect, test } from 'vitest';
import { afterSave, isSaveDue, NO_SAVES } from '../../store/checkpoint-spacing.js';

/** The times at which a day's training, at a step a second, saves. */
function saves(cost: (save: number) => number, validateEvery: number) {
  const times = [0];
  let costs = NO_SAVES;
  for (let second = 1; second <= 86_400; second++) {
    if (!isSaveDue(costs, second - times.at(-1)!, second % validateEvery === 0)) continue;
    costs = afterSave(costs, cost(times.push(second)));
  }
  return { share: costs.total / 86_400, longest: Math.max(...times.slice(1).map((time, i) => time - times[i])) };
}

test.each([0.05, 0.9, 3, 40])('saves of %d s take under 2%% of a training, and come within the interval', (cost) => {
  for (const validateEvery of [2, 50, 1000, Infinity]) {
    const { share, longest } = saves(() => cost, validateEvery);
    expect(share).toBeLessThan(0.02);
    expect(longest).toBeLessThanOrEqual(Math.max(60, 60 * cost));
  }
});

test('one stalled save does not put off the next', () => {
  expect(saves((save) => (save === 5 ? 90 : 0.5), Infinity).longest).toBe(60);
});
