// What an aligning thread runs.
import type { Text } from '../text.js';
import { Sampler } from './sampler.js';
import type { Model } from './sampler.js';

export interface Chain {
  source: Text;
  target: Text;
  seed: number;
  sweeps: Model[];
  /** Filled with the links after each of the last sweeps. */
  samples: Uint16Array[];
  /** Counts the sweeps of all chains. */
  done: Int32Array;
}

export function runChain({ source, target, seed, sweeps, samples, done }: Chain): void {
  const sampler = new Sampler(source, target, seed);
  sweeps.forEach((model, sweep) => {
    sampler.sweep(model);
    samples[sweeps.length - 1 - sweep]?.set(sampler.links);
    Atomics.add(done, 0, 1);
  });
}
