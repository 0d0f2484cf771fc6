// What a run tells the outside: while it goes on through memos and heartbeats, which can be read with no worker
// running, and at its end through its result.
import type { CorpusStats } from '../mt/corpus/stats.js';
import type { Scores } from '../mt/metrics/score.js';
import type { SetResults } from '../mt/report/results.js';
import type { Artifact } from '../store/artifact.js';
import type { Candidate, TrainingData } from '../store/model-version.js';
import type { Recipe } from './recipe.js';

/** In the order in which they run. */
export const STAGES = [
  ...(['download', 'import', 'split', 'clean', 'filter', 'stats'] as const),
  ...(['analyser', 'annotate', 'align', 'preorderer', 'preorder', 'bpe', 'encode', 'extract', 'lm'] as const),
  ...(['tune', 'train', 'translate', 'evaluate'] as const),
] as const;
export type StageName = (typeof STAGES)[number];

/** Whether a run that stops after `until` gets as far as `stage`. */
export function reaches(until: StageName | undefined, stage: StageName): boolean {
  return until === undefined || STAGES.indexOf(stage) <= STAGES.indexOf(until);
}

/** An activity's heartbeat. `rate` is `done`'s, a second. */
export interface Pulse {
  label: string;
  done?: number;
  total?: number;
  unit?: string;
  rate?: number;
  tokenRate?: number;
}

export interface FinishedStage {
  name: StageName;
  /** What it worked on: a file, a language, a system. */
  subject: string;
  cached: boolean;
  seconds: number;
  summary: string;
  /** The id of the child workflow that did the work. */
  workflow?: string;
  /** Of a download: the hash of the file. */
  sha256?: string;
}

type MemoList = 'stage' | 'validation' | 'system';

/** A memo holds a list as one key an item, so that adding an item writes only that item to the history. */
export function memoItem(list: MemoList, index: number, item: unknown): Record<string, unknown> {
  return { [`${list} ${String(index + 1).padStart(4, '0')}`]: item };
}

export function memoList<Item>(list: MemoList, memo: Record<string, unknown> = {}): Item[] {
  const keys = Object.keys(memo).filter((key) => key.startsWith(`${list} `));
  return keys.sort().map((key) => memo[key] as Item);
}

/** Files are hashes in the store. */
export interface SystemFindings {
  name: string;
  seed: number;
  model: Artifact;
  /** Updates and validations; or, for a phrase-based system, every stage from alignment to tuning. */
  trainSeconds: number;
  /** Target tokens, not counting padding, in the updates alone. Neural systems only. */
  tokensPerSecond?: number;
  validations: string;
  /** By test set. */
  scores: Record<string, Scores>;
  translations: Record<string, string>;
}

export interface CorpusFindings {
  tests: Record<string, Artifact>;
  dropped: Artifact;
  stats?: CorpusStats;
  /** The training corpus's target side. */
  trainingText?: string;
  /** Absent from runs of release 0.1. */
  data?: TrainingData;
  /** The models that systems start from, by their addresses. */
  models?: Record<string, Artifact>;
}

/** Of the command that started a run, by name. */
export type Versions = Record<string, string>;

export interface Findings extends CorpusFindings {
  run: string;
  recipe: Recipe;
  synthetic: boolean;
  versions?: Versions;
  stages: FinishedStage[];
  systems: SystemFindings[];
}

/** What `run --json` prints. Files are paths. */
export interface RunResult extends Pick<Findings, 'run' | 'synthetic' | 'stages'> {
  report: string;
  /** Absent from runs of release 0.1. */
  results?: SetResults[];
  /** Only for the firing that started the run. */
  candidate?: Candidate;
  systems: (Omit<SystemFindings, 'model' | 'validations'> & { model: string })[];
}
