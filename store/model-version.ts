// What the registry keeps of a model, and of each decision about it.
import type { ModelTraits } from '../mt/engines/describe.js';
import type { Difference, Metric } from '../mt/metrics/compare.js';
import type { ScoringOptions } from '../mt/metrics/options.js';
import type { Scores } from '../mt/metrics/score.js';
import type { Artifact } from './artifact.js';

/** What a run's models learn from: the tokenised training pairs, and raw text. */
export interface TrainingData {
  train: Artifact;
  dev: Artifact;
  monolingual: Artifact[];
}

/** How a run made a model. */
export interface Origin {
  run: string;
  system: string;
  seed: number;
  /** Absent from runs of release 0.1. */
  data?: TrainingData;
  /** The address of a language model that was made elsewhere. */
  arpa?: string;
  warmStart?: { address: string; files: Artifact };
  tests: Record<string, Artifact>;
  scoring: ScoringOptions;
  scores: Record<string, Scores>;
}

/** A model that may be offered for production. It has no origin if no run in this store made it. */
export interface Candidate {
  files: Artifact;
  origin?: Origin;
}

export interface Contest {
  metric: Metric;
  signature: string;
  production: number;
  candidate: number;
  difference: Difference;
}

export interface ModelVersion extends Candidate, ModelTraits {
  version: number;
  registered: string;
  /** The hash of the list of all that it was trained or tuned on, with what it inherited. */
  seen: string;
  /** What it learned from beside that, which nobody here can look into. */
  unchecked: string[];
}

export interface Verdict {
  outcome: 'promoted' | 'refused' | 'restored';
  reason: string;
  gate?: Contest & { set: string; files: Artifact; sentences: number; leftOut: number };
}

export interface Decision extends Verdict {
  id: string;
  time: string;
  version: number;
  /** The version that was in production. */
  against?: number;
}
