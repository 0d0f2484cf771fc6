import { createHash, randomUUID } from 'node:crypto';
import { constants } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, rename, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Backend, Entry, WriteOptions } from './backend.js';
import { filesBelow, moveFile } from './disk.js';
import { ignoring } from './errors.js';
import { hashValue } from './hash.js';
import type { Scratch } from './scratch.js';

/** A lock is held for one read and one rename. Breaking it early costs its holder another try, and no more. */
const LOCK_MS = 2000;

const succeeds = (action: Promise<void>, ...codes: string[]): Promise<boolean> =>
  action.then(() => true, ignoring(...codes)).then(Boolean);

export class FolderBackend implements Backend {
  constructor(
    readonly address: string,
    private readonly scratch: Scratch,
  ) {}

  async read(name: string): ReturnType<Backend['read']> {
    const content = await readFile(join(this.address, name)).catch(ignoring('ENOENT'));
    return content && { content, version: createHash('sha256').update(content).digest('hex') };
  }

  write(name: string, content: Buffer | string, { replaces, secret }: WriteOptions = {}): Promise<boolean> {
    return this.scratch.use(async (folder) => {
      const file = randomUUID();
      await writeFile(join(folder, file), content, { mode: secret ? 0o600 : 0o666, flush: true });
      if (replaces !== undefined) return this.swap(name, replaces, folder, file);
      await this.upload(name, join(folder, file));
      return true;
    });
  }

  async upload(name: string, path: string): Promise<void> {
    const move = (): Promise<void> => moveFile(path, join(this.address, name));
    // `remove` may take away the empty folder between its making and the move.
    if (!(await succeeds(move(), 'ENOENT'))) await move();
  }

  download(name: string, path: string): Promise<boolean> {
    return succeeds(copyFile(join(this.address, name), path, constants.COPYFILE_FICLONE), 'ENOENT');
  }

  async list(folder: string): Promise<Entry[]> {
    const entries = (await filesBelow(join(this.address, folder))).map(async (path) => {
      const found = await stat(join(this.address, folder, path)).catch(ignoring('ENOENT'));
      return found ? { name: folder + path, bytes: found.size, modified: found.mtimeMs } : [];
    });
    return (await Promise.all(entries)).flat();
  }

  async remove(name: string): Promise<void> {
    await rm(join(this.address, name), { force: true });
    for (let folder = dirname(name); folder.includes('/'); folder = dirname(folder))
      await rmdir(join(this.address, folder)).catch(ignoring('ENOTEMPTY', 'ENOENT'));
  }

  /**
   * Compare and swap. The lock is the folder that holds the new file: a folder can be renamed only onto an empty one,
   * and moving the file into place empties it. To break a lock is to delete that file, so a holder that was frozen
   * has nothing left to write when it wakes.
   */
  private async swap(name: string, replaces: string | null, folder: string, file: string): Promise<boolean> {
    const lock = join(this.address, 'locks', hashValue(name));
    await mkdir(dirname(lock), { recursive: true });
    const seen = new Map<string, number>();
    while (!(await succeeds(rename(folder, lock), 'ENOTEMPTY', 'EEXIST'))) {
      for (const held of (await readdir(lock).catch(ignoring('ENOENT'))) ?? []) {
        const since = seen.get(held) ?? performance.now();
        seen.set(held, since);
        if (performance.now() - since > LOCK_MS) await rm(join(lock, held), { force: true });
      }
      await sleep(5);
    }
    try {
      if (((await this.read(name))?.version ?? null) !== replaces) return false;
      return await succeeds(moveFile(join(lock, file), join(this.address, name)), 'ENOENT');
    } finally {
      await rm(join(lock, file), { force: true });
      await rmdir(lock).catch(ignoring('ENOTEMPTY', 'ENOENT'));
    }
  }
}
