// All that a report shows, as plain data.
import type { Languages } from '../corpus/pair.js';
import type { CorpusStats } from '../corpus/stats.js';
import type { Explanation } from '../engines/explain.js';
import type { Validation } from '../neural/training/history.js';
import type { Round } from '../phrase/tuning/history.js';
import type { RatingSummary } from '../rating/summary.js';
import type { Series } from './chart.js';
import type { DroppedByRule } from './dropped.js';
import type { SetResults } from './results.js';

/** A range of lengths or frequencies, how much of the test set is in it, and each system's score there. */
export interface Bucket {
  label: string;
  size: number;
  scores: number[];
}

/** A test set beside each system's translation of it. */
export interface Sentences {
  languages: Languages;
  /** Each sentence's line in the test set, from 1. */
  lines: number[];
  sources: string[];
  references: string[][];
  systems: (Series & { translations: string[]; chrf: number[] })[];
  /** The two systems that are shown first. */
  opening: [number, number];
}

/** Systems are in the order of `results.systems` throughout. */
export interface SetComparison {
  results: SetResults;
  byLength: Bucket[];
  byFrequency: Bucket[];
  sentences: Sentences;
}

/** A neural model's validations, or a phrase-based one's rounds of tuning. */
export interface Curve {
  name: string;
  seed: number;
  validations: (Validation | Round)[];
}

export interface SampleSentence {
  source: string;
  reference: string;
  systems: { name: string; translation: string; explanation: Explanation }[];
}

export interface Report {
  run: string;
  /** As `dubhashi runs` words it, with the cause if the run failed. */
  state: string;
  failure?: string;
  recipe: Languages & { name: string; systems: object };
  synthetic: boolean;
  versions?: Record<string, string>;
  stages: { name: string; subject: string; cached: boolean; seconds: number; summary: string; sha256?: string }[];
  stats?: CorpusStats;
  dropped: DroppedByRule[];
  curves: Curve[];
  comparisons: SetComparison[];
  sample?: SampleSentence;
  ratings: RatingSummary[];
}
