// Temporal ends a workflow whose history passes 51,200 events or 50 MB, or whose memo or any one payload passes 2 MB.
// These limits keep a run inside them, and refuse it at its start instead.
import { ApplicationFailure, patched } from '@temporalio/workflow';
import { whole } from '../mt/format.js';
import type { Recipe } from './recipe.js';
import { recipeLocations } from './sources.js';

export const LIMITS = { validations: 5000, models: 200, translations: 600, files: 500 };

function limit(found: number, most: number, what: string, advice: string): void {
  // A run that was already past a limit when the limit came goes on.
  if (found <= most || !patched('limits')) return;
  throw ApplicationFailure.nonRetryable(
    `${whole(found)} ${what}, and the limit is ${whole(most)}; ${advice}`,
    'InputError',
  );
}

export function limitRecipe(recipe: Recipe): void {
  const models = Object.values(recipe.systems).flatMap(({ seeds }) => seeds).length;
  const sets = Object.keys(recipe.corpus.test ?? {}).length;
  const divide = 'divide the systems among recipes, which share their stages';
  limit(models, LIMITS.models, 'models are in this recipe, counting each seed', divide);
  limit(models * sets, LIMITS.translations, 'translations are in this recipe, one for each model and test set', divide);
  limit(recipeLocations(recipe).length, LIMITS.files, 'files are in this recipe', 'join some of them');
}

/** The number of steps can depend on the corpus, so it is known only after the first turn. */
export function limitValidations(label: string, steps: number, validateEvery: number): void {
  const advice = `set validateEvery to ${Math.ceil(steps / LIMITS.validations)} or more`;
  limit(Math.ceil(steps / validateEvery), LIMITS.validations, `validations would be made in ${label}`, advice);
}
