const WARM_UP = 0.05;
const DECAY = 0.7;

/** The share of the peak learning rate at a step (from 1): it rises, stays level, then falls linearly towards zero. */
export function rateShare(step: number, totalSteps: number): number {
  return Math.min(1, step / (WARM_UP * totalSteps), (totalSteps - step + 1) / (DECAY * totalSteps));
}
