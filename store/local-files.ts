import { chmod, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { moveFile } from './disk.js';
import { ignoring } from './errors.js';
import type { KnownHashes } from './known-hashes.js';

export const fileName = (hash: string): string => `files/${hash.slice(0, 2)}/${hash}`;

/** What a store does with files, wherever it keeps them. */
export interface Files {
  /** Whether the store has the file, undamaged. */
  has(hash: string): Promise<boolean>;
  /** The path of a verified copy on this machine; nothing if the file is missing or damaged. */
  fetch(hash: string): Promise<string | undefined>;
  /** Takes a file from scratch, in place of a damaged one if there is one. */
  add(hash: string, path: string): Promise<void>;
}

/** Files on this machine under their hash: a folder store's own, or the cache of an S3 store's. */
export class LocalFiles implements Files {
  constructor(
    readonly root: string,
    readonly hashes: KnownHashes,
  ) {}

  path(hash: string): string {
    return join(this.root, fileName(hash));
  }

  async has(hash: string): Promise<boolean> {
    return (await this.hashes.of(this.path(hash)).catch(ignoring('ENOENT', 'EIO'))) === hash;
  }

  async fetch(hash: string): Promise<string | undefined> {
    return (await this.has(hash)) ? this.path(hash) : undefined;
  }

  async add(hash: string, path: string): Promise<void> {
    await chmod(path, 0o444);
    await moveFile(path, this.path(hash));
    await this.hashes.remember(this.path(hash), hash);
  }

  /** When the file was last added or asked for. */
  async lastUse(hash: string): Promise<number> {
    return (await stat(this.hashes.notePath(this.path(hash))).catch(ignoring('ENOENT')))?.mtimeMs ?? 0;
  }

  async remove(hash: string): Promise<void> {
    for (const path of [this.path(hash), this.hashes.notePath(this.path(hash))]) await rm(path, { force: true });
  }
}
