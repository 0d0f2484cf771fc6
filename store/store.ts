import { constants, existsSync } from 'node:fs';
import { chmod, copyFile, mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { InputError } from '../mt/errors.js';
import { checkVersion } from '../mt/io/version.js';
import type { Artifact, StageRecord } from './artifact.js';
import { hashFile } from './hash.js';
import { moveFile, Scratch } from './scratch.js';

const RECORD_VERSION = 1;

export function homeFolder(): string {
  return resolve(process.env.DUBHASHI_HOME || '.dubhashi');
}

/** Files under the hash of their content, and stage records under their key. Neither changes once it is written. */
export class Store {
  readonly scratch: Scratch;

  constructor(readonly home = homeFolder()) {
    if (process.env.DUBHASHI_STORE) throw new InputError('DUBHASHI_STORE is set, but the store can only be a folder');
    this.scratch = new Scratch(join(home, 'scratch'));
  }

  path(hash: string): string {
    return join(this.home, 'files', hash.slice(0, 2), hash);
  }

  /** Copies a user's file in, so that a run is not affected if the file changes under it. */
  async snapshot(path: string): Promise<string> {
    const hash = await hashFile(path);
    if (existsSync(this.path(hash))) return hash;
    return this.scratch.use(async (folder) => {
      await copyFile(path, join(folder, 'file'), constants.COPYFILE_FICLONE);
      return (await this.commit(folder)).file;
    });
  }

  /** Moves in the files of a scratch folder. */
  async commit(folder: string): Promise<Artifact> {
    const artifact: Artifact = {};
    for (const name of (await readdir(folder)).sort()) {
      const file = join(folder, name);
      artifact[name] = await hashFile(file);
      await chmod(file, 0o444);
      await moveFile(file, this.path(artifact[name]));
    }
    return artifact;
  }

  /** Lays an artifact out as a folder of links, for reading. */
  async checkOut(artifact: Artifact, folder: string): Promise<string> {
    await mkdir(folder, { recursive: true });
    for (const [name, hash] of Object.entries(artifact)) await symlink(this.path(hash), join(folder, name));
    return folder;
  }

  /** Copies an artifact to a folder in the home, in place of what was there. The user may move or change the copy. */
  async publish(artifact: Artifact, ...path: string[]): Promise<string> {
    const destination = join(this.home, ...path);
    await this.scratch.use(async (folder) => {
      for (const [name, hash] of Object.entries(artifact)) {
        await copyFile(this.path(hash), join(folder, name), constants.COPYFILE_FICLONE);
        await chmod(join(folder, name), 0o644);
        await moveFile(join(folder, name), join(destination, name));
      }
    });
    return destination;
  }

  /** A record whose files have been deleted counts as missing, so that its stage runs again. */
  async readRecord<Result>(key: string): Promise<StageRecord<Result> | undefined> {
    const path = this.recordPath(key);
    if (!existsSync(path)) return undefined;
    const { version, files, result } = JSON.parse(await readFile(path, 'utf8'));
    checkVersion(path, version, RECORD_VERSION);
    return Object.values<string>(files).every((hash) => existsSync(this.path(hash))) ? { files, result } : undefined;
  }

  async writeRecord(key: string, record: StageRecord<unknown>): Promise<void> {
    await this.scratch.use(async (folder) => {
      await writeFile(join(folder, key), JSON.stringify({ version: RECORD_VERSION, ...record }));
      await moveFile(join(folder, key), this.recordPath(key));
    });
  }

  private recordPath(key: string): string {
    return join(this.home, 'stages', `${key}.json`);
  }
}
