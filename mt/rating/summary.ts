import { mean, sum } from '../aggregate.js';
import { Random } from '../random.js';
import { ordinalAlpha, tally } from './agreement.js';
import type { Sample } from './sample.js';
import { countRated, SCALE } from './scale.js';
import type { Sheet } from './scale.js';

export interface SystemRatings {
  name: string;
  /** Whether this is the test set's own translation. */
  reference: boolean;
  /** How many ratings of 0, 1 and 2 it has; `SCALE` has their wording. */
  counts: number[];
  /** Those on which it has a rating. */
  sentences: number;
  /** From 0 to 2: the mean over sentences of each one's mean over raters. Null with no ratings. */
  mean: number | null;
  /** 95%, by a bootstrap over sentences. Null with fewer than `FEWEST_SENTENCES`. */
  interval: [number, number] | null;
}

export interface RatingSummary {
  /** The test set's name. */
  set: string;
  seed: number;
  /** The sample's size: its sentences, and their distinct translations. */
  sentences: number;
  items: number;
  /** Those who have given a rating, and how many they gave in all. */
  raters: number;
  ratings: number;
  /** In the run's order, and then the reference. */
  systems: SystemRatings[];
  /** Krippendorff's ordinal alpha, over the items that two or more have rated. Null where it is undefined. */
  agreement: { alpha: number | null; items: number };
}

const RESAMPLES = 2000;
/** A bootstrap over fewer gives intervals that are far too narrow. */
export const FEWEST_SENTENCES = 10;

/** An item's rating counts for every system that wrote it, and once towards agreement. */
export function summariseRatings(sample: Sample, sheets: Sheet[]): RatingSummary {
  const scores = sample.items.map((_, item) => sheets.flatMap((sheet) => sheet[item] ?? []));
  const systems = sample.systems.map((system, index): SystemRatings => {
    const own = scores.filter((given, item) => given.length > 0 && sample.items[item].systems.includes(index));
    // Ratings of one sentence are not independent, so the sentence is the unit.
    const means = own.map(mean);
    return {
      ...system,
      counts: tally(own.flat(), SCALE.length),
      sentences: means.length,
      mean: means.length > 0 ? mean(means) : null,
      interval: means.length >= FEWEST_SENTENCES ? bootstrapInterval(means, new Random(sample.seed)) : null,
    };
  });
  const rated = sheets.map(countRated).filter((count) => count > 0);
  return {
    set: sample.set,
    seed: sample.seed,
    sentences: sample.sentences.length,
    items: sample.items.length,
    raters: rated.length,
    ratings: sum(rated),
    systems,
    agreement: { alpha: ordinalAlpha(scores, SCALE.length), items: scores.filter((given) => given.length > 1).length },
  };
}

function bootstrapInterval(values: number[], random: Random): [number, number] {
  const means = Float64Array.from({ length: RESAMPLES }, () => mean(values.map(() => random.pick(values)))).sort();
  const tail = RESAMPLES / 40;
  return [means[tail], means[RESAMPLES - 1 - tail]];
}
