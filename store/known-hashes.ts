import { mkdir, open, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hashFile, hashValue } from './hash.js';

const VERSION = 1;
/** Up to this size, hashing costs no more than remembering. */
const ALWAYS_HASHED_BYTES = 2 ** 20;
/** A disk that rots changes no time stamp, so no hash is believed for ever. */
const BELIEVED_MS = 7 * 24 * 3600_000;
/** On the coarsest file systems, a second write this soon after the first leaves the same times. */
const TICK_MS = 2000;

/**
 * Spares hashing a large file again while its inode, size and times are what they were. The kernel sets the change
 * time at every write, and no program can set it back. A note that is lost or torn costs one more hashing.
 */
export class KnownHashes {
  constructor(private readonly folder: string) {}

  async of(path: string): Promise<string> {
    const [{ identity, bytes, changed }, now] = [await identify(path), Date.now()];
    const [noted, hashed, known] = (await readFile(this.notePath(path), 'utf8').catch(() => '')).split('\n');
    const believed = bytes > ALWAYS_HASHED_BYTES && noted === identity && now - Number(hashed) < BELIEVED_MS;
    if (believed && known?.length === 64) return this.note(path, identity, Number(hashed), known);
    return this.note(path, identity, now - changed > TICK_MS ? now : 0, await hashFile(path));
  }

  /** For a file that the store has just hashed and moved into place, and that nobody is writing. */
  async remember(path: string, hash: string): Promise<void> {
    await this.note(path, (await identify(path)).identity, Date.now(), hash);
  }

  /** The note is written whenever the file is asked about. */
  notePath(path: string): string {
    return join(this.folder, hashValue(path));
  }

  private async note(path: string, identity: string, hashed: number, hash: string): Promise<string> {
    await mkdir(this.folder, { recursive: true })
      .then(() => writeFile(this.notePath(path), [identity, hashed, hash].join('\n')))
      .catch(Boolean);
    return hash;
  }
}

/** Opening the file makes a network file system ask its server. */
async function identify(path: string): Promise<{ identity: string; bytes: number; changed: number }> {
  const file = await open(path);
  const { ino, size, mtimeNs, ctimeNs, ctimeMs } = await file.stat({ bigint: true }).finally(() => file.close());
  return { identity: [VERSION, ino, size, mtimeNs, ctimeNs].join(' '), bytes: Number(size), changed: Number(ctimeMs) };
}
