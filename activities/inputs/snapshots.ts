// A recipe's local files and earlier models go into the store, where any worker finds them. Both `run` and a
// schedule's firing do this.
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { closest } from 'fastest-levenshtein';
import { isRemote } from '../../mt/corpus/locations.js';
import { InputError } from '../../mt/errors.js';
import { engineOf } from '../../mt/model/engine.js';
import type { Artifact } from '../../store/artifact.js';
import { hashModel } from '../../store/model-archive.js';
import { openModel } from '../../store/models.js';
import type { Store } from '../../store/store.js';
import type { Recipe } from '../../workflows/recipe.js';
import { recipeLocations } from '../../workflows/sources.js';
import { AddressError, blame } from './fault.js';

export function localAddresses(recipe: Recipe): string[] {
  return [...new Set(recipeLocations(recipe).flatMap(({ address }) => (isRemote(address) ? [] : address)))];
}

export function warmStarts({ systems }: Recipe): string[] {
  return [
    ...new Set(Object.values(systems).flatMap((system) => (system.engine === 'neural' && system.warmStart) || [])),
  ];
}

export async function checkReadable(addresses: string[], folder: string): Promise<void> {
  const faults: AddressError['faults'] = [];
  for (const address of addresses) {
    const message = await whyUnreadable(resolve(folder, address));
    if (message) faults.push([address, message]);
  }
  if (faults.length > 0) throw new AddressError(faults);
}

async function whyUnreadable(path: string): Promise<string | undefined> {
  const found = await stat(path).catch(() => undefined);
  if (found) return found.isFile() ? undefined : `${path} is not a file; to read a folder's files, end its name with /`;
  const beside = await readdir(dirname(path)).catch(() => []);
  return `there is no file ${path}${beside.length > 0 ? `; the nearest name there is ${closest(basename(path), beside)}` : ''}`;
}

/** The hash of each file, by its address. */
export async function snapshotFiles(
  store: Store,
  addresses: string[],
  folder: string,
): Promise<Record<string, string>> {
  await checkReadable(addresses, folder);
  return hashEach(addresses, (address) => store.snapshot(resolve(folder, address)));
}

/** A few at a time, since a pattern can match more files than may be open at once. */
export async function hashEach(
  addresses: string[],
  hash: (address: string) => Promise<string>,
): Promise<Record<string, string>> {
  const hashes: string[] = [];
  // A loop that throws closes its generator, so the other lanes end too.
  const waiting = (function* () {
    yield* addresses.entries();
  })();
  async function lane(): Promise<void> {
    for (const [i, address] of waiting) hashes[i] = await hash(address);
  }
  await Promise.all(Array.from({ length: 8 }, lane));
  return Object.fromEntries(addresses.map((address, i) => [address, hashes[i]]));
}

/** The files of each model that a system starts from, by its address. */
export async function snapshotModels(
  store: Store,
  addresses: string[],
  base: string,
): Promise<Record<string, Artifact>> {
  const snapshot = (address: string): Promise<Artifact> =>
    store.scratch.use(async (scratch) => {
      const { folder } = await openModel(address, { base, store, scratch: () => scratch });
      if (engineOf(folder) !== 'neural') throw new InputError(`${address} is a phrase-based model`);
      return hashModel(folder, (path) => store.snapshot(path));
    });
  return Object.fromEntries(
    await Promise.all(addresses.map(async (address) => [address, await blame(address, () => snapshot(address))])),
  );
}
