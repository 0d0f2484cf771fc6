import { chmod, mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ignoring } from './errors.js';
import { hashFile } from './hash.js';
import { moveFile } from './scratch.js';

/** Up to this size, hashing costs no more than remembering. */
const ALWAYS_HASHED_BYTES = 2 ** 20;
/** A disk that rots changes no time stamp, so no verdict stands for ever. */
const TRUSTED_MS = 7 * 24 * 3600_000;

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

/**
 * Files on this machine under their hash: a folder store's own, or the cache of an S3 store's. A large file is hashed
 * again only if its inode, size or change time is not what it was when it was last hashed. The kernel sets the change
 * time at every write, and no program can set it back.
 */
export class LocalFiles implements Files {
  constructor(readonly root: string) {}

  path(hash: string): string {
    return join(this.root, fileName(hash));
  }

  async has(hash: string): Promise<boolean> {
    const found = await this.identify(hash);
    if (!found) return false;
    const [identity, hashed] = (await readFile(this.stampPath(hash), 'utf8').catch(() => '')).split('\n');
    const trusted = found.large && identity === found.identity && Date.now() - Number(hashed) < TRUSTED_MS;
    if (!trusted && (await hashFile(this.path(hash)).catch(ignoring('ENOENT', 'EIO'))) !== hash) return false;
    await this.stamp(hash, found.identity, trusted ? Number(hashed) : Date.now());
    return true;
  }

  async fetch(hash: string): Promise<string | undefined> {
    return (await this.has(hash)) ? this.path(hash) : undefined;
  }

  async add(hash: string, path: string): Promise<void> {
    await chmod(path, 0o444);
    await moveFile(path, this.path(hash));
    await this.stamp(hash, (await this.identify(hash))?.identity ?? '', Date.now());
  }

  /** When the file was last added or asked for. */
  async lastUse(hash: string): Promise<number> {
    return (await stat(this.stampPath(hash)).catch(ignoring('ENOENT')))?.mtimeMs ?? 0;
  }

  async remove(hash: string): Promise<void> {
    for (const path of [this.path(hash), this.stampPath(hash)]) await rm(path, { force: true });
  }

  private async identify(hash: string): Promise<{ identity: string; large: boolean } | undefined> {
    const found = await stat(this.path(hash), { bigint: true }).catch(ignoring('ENOENT'));
    if (!found) return undefined;
    return { identity: `1 ${found.ino} ${found.size} ${found.ctimeNs}`, large: found.size > ALWAYS_HASHED_BYTES };
  }

  /** A stamp that is lost or torn costs one more hashing. */
  private async stamp(hash: string, identity: string, hashed: number): Promise<void> {
    await mkdir(join(this.root, 'verified'), { recursive: true })
      .then(() => writeFile(this.stampPath(hash), `${identity}\n${hashed}`))
      .catch(Boolean);
  }

  private stampPath(hash: string): string {
    return join(this.root, 'verified', hash);
  }
}
