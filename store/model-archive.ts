// An exported model: a tar file of a manifest and then the model's files, all of which are data.
import { randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { isBrokenArchive, tarMembers } from '../mt/corpus/archives.js';
import type { Member } from '../mt/corpus/archives.js';
import { InputError } from '../mt/errors.js';
import { checkVersion } from '../mt/io/version.js';
import { FILES } from '../mt/model/files.js';
import type { Artifact } from './artifact.js';
import { moveFile } from './disk.js';
import { hashFile } from './hash.js';

const [FORMAT, VERSION] = ['dubhashi-model', 1];
const MANIFEST = 'manifest.json';
const MAX_MANIFEST_BYTES = 2 ** 20;
const NAMES: string[] = Object.values(FILES);

interface Manifest {
  format: string;
  version: number;
  files: Artifact;
  /** For people to read. */
  about: object;
}

/** The hash of each of a model's files. Whatever else is in its folder is no part of it. */
export async function hashModel(folder: string, hash: (path: string) => Promise<string> = hashFile): Promise<Artifact> {
  const names = (await readdir(folder)).filter((name) => NAMES.includes(name)).sort();
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await hash(join(folder, name))])));
}

/** The file appears whole or not at all, and the same model gives the same bytes. */
export async function packModel(folder: string, about: object, file: string): Promise<void> {
  const manifest: Manifest = { format: FORMAT, version: VERSION, files: await hashModel(folder), about };
  const tar = (await import('tar-stream')).pack();
  const mtime = new Date(0);
  async function fill(): Promise<void> {
    tar.entry({ name: MANIFEST, mtime }, JSON.stringify(manifest, null, 2));
    for (const name of Object.keys(manifest.files)) {
      const path = join(folder, name);
      await pipeline(createReadStream(path), tar.entry({ name, mtime, size: (await stat(path)).size }));
    }
    tar.finalize();
  }
  const partial = `${file}.${randomUUID()}.part`;
  try {
    await Promise.all([pipeline(tar, createWriteStream(partial)), fill()]);
    await moveFile(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}

/** Only a model's own file names are ever written, so no member can climb out of `folder`. */
export async function unpackModel(file: string, folder: string): Promise<string> {
  const damaged = (cause: string): InputError => new InputError(`the exported model ${file} is damaged: ${cause}`);
  let manifest: Manifest | undefined;
  try {
    for await (const member of tarMembers(file)) {
      if (!manifest) manifest = await readManifest(file, member);
      else if (!NAMES.includes(member.name)) throw damaged(`${JSON.stringify(member.name)} is no file of a model`);
      else await pipeline(member.content(), createWriteStream(join(folder, member.name)));
    }
  } catch (error) {
    if (!isBrokenArchive(error)) throw error;
    if (manifest) throw damaged('it is cut short, or its archive is broken');
  }
  if (!manifest) throw notAModel(file);
  const [expected, found] = [{ ...manifest.files }, await hashModel(folder)];
  const wrong = Object.keys({ ...expected, ...found }).find((name) => found[name] !== expected[name]);
  if (wrong) throw damaged(found[wrong] ? `${wrong} does not match its manifest` : `${wrong} is missing`);
  return folder;
}

function notAModel(file: string): InputError {
  return new InputError(`${file} is not an exported model, or its ${MANIFEST} is damaged`);
}

async function readManifest(file: string, { name, size, content }: Member): Promise<Manifest> {
  const manifest = name === MANIFEST && size <= MAX_MANIFEST_BYTES ? ((await json(content())) as Manifest) : undefined;
  if (manifest?.format !== FORMAT) throw notAModel(file);
  checkVersion(file, manifest.version, VERSION);
  return manifest;
}
