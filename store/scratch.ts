import { randomUUID } from 'node:crypto';
import { mkdir, mkdtemp, open, readdir, readlink, rename, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { ignoring } from './errors.js';

/** Tells this process from an earlier one with its id, as in a container that was started again. */
const LIFE = randomUUID().slice(0, 8);

export const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

/** Room for unfinished work on the home's own file system, so that finished work can leave it by a rename. */
export class Scratch {
  constructor(private readonly folder: string) {}

  async create(): Promise<string> {
    await mkdir(this.folder, { recursive: true });
    return mkdtemp(join(this.folder, `${process.pid}@${hostname()}@${LIFE}@`));
  }

  async use<T>(work: (folder: string) => Promise<T>): Promise<T> {
    const folder = await this.create();
    try {
      return await work(folder);
    } finally {
      await remove(folder);
    }
  }

  /** Removes what processes of this machine left when they were killed. */
  async sweep(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    for (const name of await readdir(this.folder)) {
      const [pid, host, life] = name.split('@');
      const alive = Number(pid) === process.pid ? life === LIFE : isAlive(Number(pid));
      if (host === hostname() && !alive) await remove(join(this.folder, name));
    }
  }

  /** The files that work in progress has links to. */
  async linked(): Promise<(string | undefined)[]> {
    const paths = await filesBelow(this.folder);
    return Promise.all(paths.map((path) => readlink(join(this.folder, path)).catch(ignoring('EINVAL', 'ENOENT'))));
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** Relative paths. Unlike a recursive `readdir`, it bears with folders that are removed meanwhile. */
export async function filesBelow(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true }).catch(ignoring('ENOENT'))) ?? [];
  const below = entries.map(async (entry) =>
    entry.isDirectory()
      ? (await filesBelow(join(folder, entry.name))).map((path) => `${entry.name}/${path}`)
      : entry.name,
  );
  return (await Promise.all(below)).flat();
}

/** Makes a file appear whole or not at all, even if the power fails. */
export async function moveFile(from: string, to: string): Promise<void> {
  const file = await open(from);
  await file.sync().finally(() => file.close());
  await mkdir(dirname(to), { recursive: true });
  await rename(from, to);
}
