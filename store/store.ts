import { constants } from 'node:fs';
import { chmod, copyFile, mkdir, readdir, symlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { InputError } from '../mt/errors.js';
import type { Artifact, StageRecord } from './artifact.js';
import type { Backend } from './backend.js';
import { Claims } from './claims.js';
import { moveFile } from './disk.js';
import { Documents } from './documents.js';
import { DamagedFile, ignoring } from './errors.js';
import { FolderBackend } from './folder-backend.js';
import { hashFile } from './hash.js';
import { KnownHashes } from './known-hashes.js';
import { fileName, LocalFiles } from './local-files.js';
import type { Files } from './local-files.js';
import { pin } from './pins.js';
import { S3Backend } from './s3-backend.js';
import { S3Files } from './s3-files.js';
import { Scratch } from './scratch.js';
import { seal, unseal } from './sealed.js';

export function homeFolder(): string {
  return resolve(process.env.DUBHASHI_HOME || '.dubhashi');
}

/**
 * Files under the hash of their content, stage records under their key, and documents: in the home folder, or on S3.
 * The home is this machine's own in either case.
 */
export class Store {
  /** The folder or URL, for messages. */
  readonly address: string;
  readonly remote: boolean;
  readonly scratch: Scratch;
  readonly backend: Backend;
  readonly documents: Documents;
  readonly claims: Claims;
  /** The files that are on this machine. */
  readonly local: LocalFiles;
  private readonly files: Files;

  constructor(
    readonly home = homeFolder(),
    url = process.env.DUBHASHI_STORE,
  ) {
    const s3 = url ? new S3Backend(url) : undefined;
    this.remote = s3 !== undefined;
    this.scratch = new Scratch(join(home, 'scratch'));
    this.backend = s3 ?? new FolderBackend(home, this.scratch);
    this.address = this.backend.address;
    this.documents = new Documents(this.backend);
    this.claims = new Claims(this.backend);
    this.local = new LocalFiles(s3 ? join(home, 'cache') : home, new KnownHashes(join(home, 'hashes')));
    this.files = s3 ? new S3Files(s3, this.local, this.scratch) : this.local;
  }

  /** The path of a verified copy on this machine. Open it soon, or use `checkOut`, since a cache drops idle files. */
  async fetch(hash: string, name = 'a file'): Promise<string> {
    const path = await this.files.fetch(hash);
    if (path) return path;
    throw new DamagedFile(`${name} is missing or damaged in the store: ${this.address}/${fileName(hash)}`);
  }

  /** Keeps `prune` from these files, or the checkpoints under these keys, for as long as the caller needs them. */
  pin(hashes: string[]): Promise<void> {
    return pin(this.backend, this.claims, hashes);
  }

  /** Whether all these files are there and undamaged. They are pinned, so the answer stays true. */
  async holds(hashes: string[]): Promise<boolean> {
    await this.pin(hashes);
    return (await Promise.all([...new Set(hashes)].map((hash) => this.files.has(hash)))).every(Boolean);
  }

  /** Copies a user's file in, so that a run is not affected if the file changes under it. */
  async snapshot(path: string): Promise<string> {
    const hash = await this.local.hashes.of(path);
    if (await this.holds([hash])) return hash;
    return this.scratch.use(async (folder) => {
      await copyFile(path, join(folder, 'file'), constants.COPYFILE_FICLONE);
      return (await this.commit(folder)).file;
    });
  }

  /** Moves in the files of a scratch folder. */
  async commit(folder: string): Promise<Artifact> {
    const artifact: Artifact = {};
    for (const name of (await readdir(folder)).sort()) artifact[name] = await hashFile(join(folder, name));
    await this.pin(Object.values(artifact));
    for (const [name, hash] of Object.entries(artifact)) await this.files.add(hash, join(folder, name));
    return artifact;
  }

  /** Lays an artifact out as a folder of links, for reading. In scratch, the links keep their files in the cache. */
  async checkOut(artifact: Artifact, folder: string): Promise<string> {
    await mkdir(folder, { recursive: true });
    for (const [name, hash] of Object.entries(artifact))
      await symlink(await this.fetch(hash, name), join(folder, name));
    return folder;
  }

  /** Copies an artifact to a folder in the home, in place of any files of those names. The user may move or change the copy. */
  async publish(artifact: Artifact, ...path: string[]): Promise<string> {
    const destination = join(this.home, ...path);
    await this.scratch.use(async (folder) => {
      for (const [name, hash] of Object.entries(artifact)) {
        if ((await this.local.hashes.of(join(destination, name)).catch(ignoring('ENOENT'))) === hash) continue;
        await copyFile(await this.fetch(hash, name), join(folder, name), constants.COPYFILE_FICLONE);
        await chmod(join(folder, name), 0o644);
      }
      for (const name of await readdir(folder)) await moveFile(join(folder, name), join(destination, name));
    });
    return destination;
  }

  /** A record that is damaged, or whose files are, counts as missing, so that its stage runs again if it can. */
  async readRecord<Result>(key: string, { irreplaceable = false } = {}): Promise<StageRecord<Result> | undefined> {
    const found = await this.backend.read(recordName(key));
    const path = `${this.address}/${recordName(key)}`;
    const record = found && unseal<StageRecord<Result>>(path, found.content);
    if (found && !record && irreplaceable) throw new InputError(`${path} is damaged; restore it from a backup`);
    const whole = record && (await this.holds(Object.values(record.files)));
    return whole ? { files: record.files, result: record.result } : undefined;
  }

  async writeRecord(key: string, { files, result }: StageRecord<unknown>): Promise<void> {
    await this.backend.write(recordName(key), seal({ files, result }));
  }
}

const recordName = (key: string): string => `stages/${key}.json`;
