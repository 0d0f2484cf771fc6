import { stat, statfs } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError } from '../mt/errors.js';
import { FolderBackend } from './folder-backend.js';
import { hashFile } from './hash.js';
import { fileName } from './local-files.js';
import type { Files, LocalFiles } from './local-files.js';
import type { S3Backend } from './s3-backend.js';
import type { Scratch } from './scratch.js';

const CACHE_GB = 20;
/** Whoever has just been given a path has this long to open it. */
const IN_USE_MS = 5 * 60_000;

/** An object that failed its hash is marked, not deleted: the fault may have been this machine's. */
const damageMark = (hash: string): string => `damaged/${hash}`;

/** Files on S3, with a bounded cache of them on this machine. */
export class S3Files implements Files {
  private readonly downloads = new Map<string, Promise<string | undefined>>();
  private untrimmed = Infinity;
  private readonly limit = 1e9 * Number(process.env.DUBHASHI_STORE_CACHE_GB || CACHE_GB);

  constructor(
    private readonly backend: S3Backend,
    private readonly cache: LocalFiles,
    private readonly scratch: Scratch,
  ) {
    if (!(this.limit >= 0)) throw new InputError('DUBHASHI_STORE_CACHE_GB must be a number of gigabytes, such as 50');
  }

  /** A doubtful object is written again from a verified copy: the cache's, or its own content if that is right. */
  async has(hash: string): Promise<boolean> {
    if (await this.isTrusted(hash)) return true;
    const path = await this.fetch(hash);
    if (path) await this.upload(hash, path);
    return path !== undefined;
  }

  async fetch(hash: string): Promise<string | undefined> {
    const cached = await this.cache.fetch(hash);
    if (cached) return cached;
    const download = this.downloads.get(hash) ?? this.download(hash).finally(() => this.downloads.delete(hash));
    this.downloads.set(hash, download);
    return download;
  }

  async add(hash: string, path: string): Promise<void> {
    if (!(await this.isTrusted(hash))) await this.upload(hash, path);
    await this.keep(hash, path);
  }

  private async isTrusted(hash: string): Promise<boolean> {
    const { backend } = this;
    const [untouched, mark] = await Promise.all([backend.isUntouched(fileName(hash)), backend.read(damageMark(hash))]);
    return untouched && !mark;
  }

  private async upload(hash: string, path: string): Promise<void> {
    await this.backend.upload(fileName(hash), path);
    await this.backend.remove(damageMark(hash));
  }

  private download(hash: string): Promise<string | undefined> {
    return this.scratch.use(async (folder) => {
      const file = join(folder, 'file');
      const found = await this.backend.download(fileName(hash), file).catch(async (error) => {
        // The disk may be full.
        await this.trim();
        throw error;
      });
      if (!found) return undefined;
      if ((await hashFile(file)) !== hash)
        return void (await this.backend.write(damageMark(hash), new Date().toISOString()));
      await this.keep(hash, file);
      return this.cache.path(hash);
    });
  }

  /** Trimming lists the whole cache, so it waits until a thousandth of the limit has come in. */
  private async keep(hash: string, path: string): Promise<void> {
    const { size } = await stat(path);
    await this.cache.add(hash, path);
    if ((this.untrimmed += size) < this.limit / 1000) return;
    this.untrimmed = 0;
    await this.trim();
  }

  /** Drops the least recently used files until the cache fits its limit, and half of the room that the disk has for it. */
  private async trim(): Promise<void> {
    const { cache, scratch } = this;
    const entries = await new FolderBackend(cache.root, scratch).list('files/');
    if (entries.length === 0) return;
    const [total, { bavail, bsize }] = [entries.reduce((sum, { bytes }) => sum + bytes, 0), await statfs(cache.root)];
    let excess = total - Math.min(this.limit, (total + bavail * bsize) / 2);
    if (excess <= 0) return;
    const files = await Promise.all(
      entries.map(async ({ name, bytes }) => ({
        hash: basename(name),
        bytes,
        used: await cache.lastUse(basename(name)),
      })),
    );
    const linked = new Set(await scratch.linked());
    for (const { hash, bytes } of files.sort((a, b) => a.used - b.used)) {
      if (excess <= 0 || Date.now() - (await cache.lastUse(hash)) < IN_USE_MS) return;
      if (linked.has(cache.path(hash))) continue;
      await cache.remove(hash);
      excess -= bytes;
    }
  }
}
