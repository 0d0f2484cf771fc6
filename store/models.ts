// A model's address: a folder, an exported file, or NAME or NAME@VERSION in the registry. Only what an address needs
// is loaded, so that `translate` starts quickly.
import { statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { InputError } from '../mt/errors.js';
import { engineOf } from '../mt/model/engine.js';
import { slug } from '../mt/slug.js';
import { DamagedFile } from './errors.js';
import type { ModelVersion } from './model-version.js';
import type { Store } from './store.js';

interface OpenModel {
  folder: string;
  registered?: ModelVersion & { name: string };
}

interface Surroundings {
  /** What a path is relative to. */
  base?: string;
  store?: Store;
  /** Gives an empty folder that lasts for as long as the model is used. */
  scratch(): string;
}

/** Such a name needs no escaping in a file's name, an object's key or a workflow's id. */
export function checkName(name: string): string {
  if (slug(name) === name) return name;
  throw new InputError(
    `${name} cannot be a name: use up to 36 letters, digits, - and _, starting with a letter or digit`,
  );
}

export function parseName(address: string): { name: string; version?: number } | undefined {
  const [, name, version] = /^(.*?)(?:@(\d+))?$/s.exec(address) as RegExpExecArray;
  return slug(name) === name ? { name, version: version === undefined ? undefined : Number(version) } : undefined;
}

function isModelFolder(path: string): boolean {
  try {
    return Boolean(engineOf(path));
  } catch {
    return false;
  }
}

/** A system's name is the likeliest mistake, so its models' folders are offered. */
async function noModel(address: string, store?: Store): Promise<InputError> {
  const folder = join(store?.home ?? (await import('./store.js')).homeFolder(), 'models');
  const names = await readdir(folder).catch(() => []);
  const made = names.filter((name) => name.replace(/-\w+$/, '') === slug(address)).map((name) => join(folder, name));
  const hint = made.length > 0 ? `. Runs have made these of that system:\n${made.slice(-10).join('\n')}` : '';
  return new InputError(
    `there is no model ${address}: no such folder, file or name in \`dubhashi models list\`${hint}`,
  );
}

/** A model's folder comes before a name in the registry, and that before any other path. */
export async function openModel(address: string, { base, scratch, ...given }: Surroundings): Promise<OpenModel> {
  const path = base ? resolve(base, address) : address;
  if (isModelFolder(path)) return { folder: path };
  const wanted = parseName(address);
  if (wanted) {
    const [{ Store }, { Registry, versionOf }] = await Promise.all([import('./store.js'), import('./registry.js')]);
    const store = given.store ?? new Store();
    const entry = await new Registry(store).find(wanted.name);
    const registered = entry && { name: entry.name, ...versionOf(entry, wanted.version) };
    if (registered) return { folder: await checkOutVersion(store, wanted.name, registered, scratch()), registered };
  }
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw await noModel(address, given.store);
  // This names the file that the folder lacks.
  if (found.isDirectory()) engineOf(path);
  return { folder: await (await import('./model-archive.js')).unpackModel(path, scratch()) };
}

/** Every file is verified. */
export async function checkOutVersion(
  store: Store,
  name: string,
  model: ModelVersion,
  folder: string,
): Promise<string> {
  try {
    return await store.checkOut(model.files, folder);
  } catch (error) {
    if (!(error instanceof DamagedFile)) throw error;
    throw new InputError(`the model ${name}@${model.version} is damaged: ${error.message}`);
  }
}
