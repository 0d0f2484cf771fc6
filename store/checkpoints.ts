import { mkdir, readdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { ignoring } from './errors.js';
import { remove } from './scratch.js';
import type { Store } from './store.js';

/** The latest checkpoint of one training. Checkpoints are large and soon outdated, so they are not kept as artifacts. */
export class Checkpoints {
  private readonly folder: string;

  constructor(
    private readonly store: Store,
    key: string,
  ) {
    this.folder = join(store.home, 'checkpoints', key);
  }

  async latest(): Promise<string | undefined> {
    const step = (await this.steps()).at(-1);
    return step === undefined ? undefined : join(this.folder, String(step));
  }

  /** The one before is removed only when this one is whole. A late attempt cannot replace a later step. */
  async save(step: number, write: (folder: string) => Promise<void>): Promise<void> {
    await this.store.scratch.use(async (folder) => {
      await write(folder);
      await mkdir(this.folder, { recursive: true });
      await rename(folder, join(this.folder, String(step))).catch(ignoring('ENOTEMPTY'));
    });
    for (const older of (await this.steps()).slice(0, -1)) await remove(join(this.folder, String(older)));
  }

  /** They leave by a rename, so that no half-removed checkpoint is ever the latest. */
  async clear(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    await this.store.scratch.use((folder) => rename(this.folder, join(folder, 'cleared')));
  }

  private async steps(): Promise<number[]> {
    await mkdir(this.folder, { recursive: true });
    return (await readdir(this.folder)).map(Number).sort((a, b) => a - b);
  }
}
