import { displayAddress, locationOf } from '../mt/corpus/locations.js';
import type { Candidate, Origin } from '../store/model-version.js';
import type { Findings, SystemFindings } from './run-state.js';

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
