import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { closest } from 'fastest-levenshtein';
import { isRemote } from '../../mt/corpus/locations.js';
import { InputError } from '../../mt/errors.js';
import { engineOf } from '../../mt/model/engine.js';
import { FILES } from '../../mt/model/files.js';
import { concealAddress } from '../../store/addresses.js';
import type { Artifact } from '../../store/artifact.js';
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
  const models: Experiment['models'] = {};
  for (const [name, system] of Object.entries(recipe.systems)) {
    if (system.engine !== 'neural' || system.warmStart === undefined) continue;
    try {
      models[system.warmStart] = await snapshotModel(store, locate(system.warmStart));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push({ path: ['systems', name, 'warmStart'], message: error.message });
    }
  }
  if (faults.length > 0) throw loaded.refuse(faults);

  const hashes = await Promise.all([...local].map(async (address) => [address, await store.snapshot(locate(address))]));
  const experiment = {
    recipe,
    snapshots: Object.fromEntries(hashes),
    ...(Object.keys(models).length > 0 && { models }),
    until,
  };
  return { id: `${slug(recipe.name)}-${hashValue(experiment).slice(0, 8)}`, experiment };
}

async function snapshotModel(store: Store, folder: string): Promise<Artifact> {
  if (engineOf(folder) !== 'neural') throw new InputError(`${folder} is a phrase-based model`);
  const names = (await readdir(folder)).filter((name) => Object.values(FILES).includes(name));
  return Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, await store.snapshot(join(folder, name))])),
  );
}

async function whyUnreadable(path: string): Promise<string | undefined> {
  const found = await stat(path).catch(() => undefined);
  if (found) return found.isFile() ? undefined : `${path} is not a file`;
  const beside = await readdir(dirname(path)).catch(() => []);
  return `there is no file ${path}${beside.length > 0 ? `; the nearest name there is ${closest(basename(path), beside)}` : ''}`;
}
