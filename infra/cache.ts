import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { lock } from 'proper-lockfile';

/** Where programs and libraries are installed, once per user and machine. */
export function cacheFolder(): string {
  const { DUBHASHI_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(DUBHASHI_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'dubhashi'));
}

function isInstalled(name: string): boolean {
  return existsSync(join(cacheFolder(), `${name}.installed`));
}

/**
 * Returns the cache's folder `name`, which `install` fills the first time. Conda environments cannot be moved, so the
 * folder is filled in place, under a lock, and counts only once its marker is written.
 */
export async function installOnce(name: string, install: (folder: string) => Promise<void>): Promise<string> {
  const folder = join(cacheFolder(), name);
  if (isInstalled(name)) return folder;
  await mkdir(cacheFolder(), { recursive: true });
  const release = await lock(folder, { realpath: false, retries: { retries: 7200, factor: 1, minTimeout: 500 } });
  try {
    if (!isInstalled(name)) {
      await rm(folder, { recursive: true, force: true });
      await install(folder);
      await writeFile(`${folder}.installed`, '');
    }
    return folder;
  } finally {
    await release();
  }
}
