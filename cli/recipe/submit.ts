import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { closest } from 'fastest-levenshtein';
import { isRemote } from '../../mt/corpus/locations.js';
import { concealAddress } from '../../store/addresses.js';
import { hashValue } from '../../store/hash.js';
import type { Store } from '../../store/store.js';
import type { Experiment } from '../../workflows/experiment.js';
import type { StageName } from '../../workflows/run-state.js';
import { slug } from '../../workflows/slug.js';
import { recipeLocations } from '../../workflows/sources.js';
import type { Fault } from './explain.js';
import { loadRecipe } from './load.js';
import { mapStrings } from './strings.js';

export interface Submission {
  /** The same recipe on the same files has the same id, which is how a command finds the run that it left. */
  id: string;
  experiment: Experiment;
}

/** Turns a recipe's file into a workflow's input: its local files go into the store, and its secrets stay behind. */
export async function prepareSubmission(
  store: Store,
  file: string,
  { set, until }: { set: string[]; until?: StageName },
): Promise<Submission> {
  const loaded = await loadRecipe(file, set);
  const local = new Set(recipeLocations(loaded.recipe).flatMap(({ address }) => (isRemote(address) ? [] : address)));
  const locate = (address: string): string => resolve(dirname(file), address);
  const faults: Fault[] = [];
  const recipe = await mapStrings(loaded.recipe, async (text, path) => {
    const message = local.has(text) && (await whyUnreadable(locate(text)));
    if (message) faults.push({ path, message });
    return isRemote(text) ? concealAddress(store, text) : text;
  });
  if (faults.length > 0) throw loaded.refuse(faults);

  const hashes = await Promise.all([...local].map(async (address) => [address, await store.snapshot(locate(address))]));
  const experiment = { recipe, snapshots: Object.fromEntries(hashes), until };
  return { id: `${slug(recipe.name)}-${hashValue(experiment).slice(0, 8)}`, experiment };
}

async function whyUnreadable(path: string): Promise<string | undefined> {
  const found = await stat(path).catch(() => undefined);
  if (found) return found.isFile() ? undefined : `${path} is not a file`;
  const beside = await readdir(dirname(path)).catch(() => []);
  return `there is no file ${path}${beside.length > 0 ? `; the nearest name there is ${closest(basename(path), beside)}` : ''}`;
}
