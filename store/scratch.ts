import { randomUUID } from 'node:crypto';
import { mkdir, mkdtemp, readdir, readlink } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { filesBelow, remove } from './disk.js';
import { ignoring } from './errors.js';

/** Tells this process from an earlier one with its id, as in a container that was started again. */
const LIFE = randomUUID().slice(0, 8);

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
