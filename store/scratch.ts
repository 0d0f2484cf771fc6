import { mkdir, mkdtemp, open, readdir, rename, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';

export const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

/** Room for unfinished work on the store's own file system, so that finished work can enter it by a rename. */
export class Scratch {
  constructor(private readonly folder: string) {}

  async create(): Promise<string> {
    await mkdir(this.folder, { recursive: true });
    return mkdtemp(join(this.folder, `${process.pid}@${hostname()}@`));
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
      const [pid, host] = name.split('@');
      if (host === hostname() && !isAlive(Number(pid))) await remove(join(this.folder, name));
    }
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

async function flush(path: string): Promise<void> {
  const file = await open(path);
  await file.sync().finally(() => file.close());
}

/** Makes a file appear whole or not at all, even if the power fails. */
export async function moveFile(from: string, to: string): Promise<void> {
  await flush(from);
  await mkdir(dirname(to), { recursive: true });
  await rename(from, to);
}

/** The same for a folder of files. If another attempt has put its own there first, that one stays. */
export async function moveFolder(from: string, to: string): Promise<void> {
  for (const name of await readdir(from)) await flush(join(from, name));
  await moveFile(from, to).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOTEMPTY') throw error;
  });
}
