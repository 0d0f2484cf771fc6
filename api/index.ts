// All that the package exports; docs/api.md describes it. Temporal and TensorFlow are loaded only when they are used.
import { STAGES } from '../workflows/run-state.js';
import { checkChoice } from './arguments.js';
import type { Run, RunOptions } from './run.js';

export { InputError } from '../mt/errors.js';
export type { Metric } from '../mt/metrics/metrics.js';
export type { Scores } from '../mt/metrics/score.js';
export type { LanguageCode } from '../mt/text/languages.js';
export type { RunResult, StageName } from '../workflows/run-state.js';
export { loadModel } from './model.js';
export type { Model, ModelOptions } from './model.js';
export type { Run, RunOptions } from './run.js';
export { score } from './score.js';
export type { ScoreOptions } from './score.js';
export { detokenize, tokenize } from './text.js';
export type { Translation } from './translator.js';

/** Starts the run of a recipe's file, or carries it on. It goes on in the background, also after this program ends. */
export async function startRun(recipe: string, options: RunOptions = {}): Promise<Run> {
  if (options.until !== undefined) checkChoice('until', options.until, STAGES);
  return (await import('./run.js')).startRun(recipe, options);
}
