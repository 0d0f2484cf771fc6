import { dirname, resolve } from 'node:path';
import { AddressError } from '../../activities/inputs/fault.js';
import { expandPatterns } from '../../activities/inputs/patterns.js';
import { localAddresses, snapshotFiles, snapshotModels, warmStarts } from '../../activities/inputs/snapshots.js';
import { isRemote } from '../../mt/corpus/locations.js';
import { slug } from '../../mt/slug.js';
import { concealAddress } from '../../store/addresses.js';
import { hashValue } from '../../store/hash.js';
import type { Store } from '../../store/store.js';
import type { Experiment } from '../../workflows/experiment.js';
import type { Recipe } from '../../workflows/recipe.js';
import type { StageName } from '../../workflows/run-state.js';
import type { Fault } from './explain.js';
import { loadRecipe } from './load.js';
import { mapStrings } from './strings.js';

/** What a command may change of a recipe: its keys, as `PATH=VALUE`, and how far it is run. */
export interface Changes {
  set: string[];
  until?: StageName;
}

export interface Submission {
  /** The same recipe on the same files has the same id, which is how a command finds the run that it left. */
  id: string;
  experiment: Experiment;
}

/**
 * Gives `use` a recipe whose secrets have stayed behind in the store, and the folder that its paths are relative to.
 * An address that `use` finds fault with is refused with its line.
 */
export async function withRecipe<T>(
  store: Store,
  file: string,
  settings: string[],
  use: (recipe: Recipe, folder: string) => Promise<T>,
): Promise<T> {
  const loaded = await loadRecipe(file, settings);
  const recipe = await mapStrings(loaded.recipe, (text) => (isRemote(text) ? concealAddress(store, text) : text));
  try {
    return await use(recipe, resolve(dirname(file)));
  } catch (error) {
    if (!(error instanceof AddressError)) throw error;
    const [messages, faults]: [Map<string, string>, Fault[]] = [new Map(error.faults), []];
    await mapStrings(recipe, (text, path) => {
      const message = path[0] !== 'name' && messages.get(text);
      return message ? faults.push({ path, message }) : text;
    });
    throw faults.length > 0 ? loaded.refuse(faults) : error;
  }
}

/** Turns a recipe's file into a workflow's input: its patterns become files, and what is local goes into the store. */
export function prepareSubmission(store: Store, file: string, { set, until }: Changes): Promise<Submission> {
  return withRecipe(store, file, set, async (given, folder) => {
    const recipe = await expandPatterns(store, given, folder);
    const snapshots = await snapshotFiles(store, localAddresses(recipe), folder);
    const models = await snapshotModels(store, warmStarts(recipe), folder);
    const experiment = { recipe, snapshots, ...(Object.keys(models).length > 0 && { models }), until };
    return { id: `${slug(recipe.name)}-${hashValue(experiment).slice(0, 8)}`, experiment };
  });
}
