import { mkdir, open, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ignoring } from './errors.js';

export const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });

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
