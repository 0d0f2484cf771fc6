import { displayAddress, locationOf } from '../mt/corpus/locations.js';
import type { ScoringOptions } from '../mt/metrics/options.js';
import type { Scores } from '../mt/metrics/score.js';
import type { Artifact } from '../store/artifact.js';
import type { Findings, SystemFindings, TrainingData } from './run-state.js';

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

/** One of a run's models. */
export interface Choice {
  system: string;
  seed: number;
}

export function chosenCandidate(findings: Findings, { system, seed }: Choice): Candidate | undefined {
  const found = findings.systems.find((model) => model.name === system && model.seed === seed);
  return found && candidateOf(findings, found);
}

export function candidateOf(findings: Findings, { name, seed, model, scores }: SystemFindings): Candidate {
  const { run, recipe, tests, data, models = {} } = findings;
  const origin: Origin = { run, system: name, seed, data, tests, scoring: recipe.scoring, scores };
  const options = recipe.systems[name];
  const arpa = options.engine === 'phrase' && options.languageModel.arpa;
  if (arpa) origin.arpa = displayAddress(locationOf(arpa).address);
  // Only a language model that is learned here reads the monolingual text.
  if (data && (arpa || options.engine === 'neural')) origin.data = { ...data, monolingual: [] };
  if (options.engine === 'neural' && options.warmStart) {
    origin.warmStart = { address: options.warmStart, files: models[options.warmStart] };
  }
  return { files: model, origin };
}
