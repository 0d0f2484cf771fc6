import { mkdir, readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { readSafetensors } from '../mt/io/safetensors.js';
import { BEST, NETWORK, readState, STATE } from '../mt/neural/training/checkpoint.js';
import type { Artifact } from './artifact.js';
import { afterSave, NO_SAVES } from './checkpoint-spacing.js';
import type { SaveCosts } from './checkpoint-spacing.js';
import { hashFile } from './hash.js';
import { seal, unseal } from './sealed.js';
import type { Store } from './store.js';

const MANIFEST = 'manifest.json';
/** The one before the latest stands in for it, should it be damaged. */
const KEPT = 2;

interface Manifest {
  files: Artifact;
  costs: SaveCosts;
}

interface Step {
  step: number;
  /** Its objects, with the one that makes it whole, if it is, first. */
  names: string[];
  whole: boolean;
}

/**
 * The latest checkpoints of one training, which are too large and too soon outdated to be artifacts. A step's files
 * are named by their hash and its manifest is written last, so that two attempts at one step cannot mix their files.
 */
export class Checkpoints {
  costs = NO_SAVES;
  private readonly folder: string;

  constructor(
    private readonly store: Store,
    key: string,
  ) {
    this.folder = `checkpoints/${key}/`;
  }

  /** Copies the latest undamaged checkpoint, or `only` some of its files, into a folder. False if there is none. */
  async restore(folder: string, only?: string[]): Promise<boolean> {
    await mkdir(folder, { recursive: true });
    for (const step of (await this.steps()).filter(({ whole }) => whole)) {
      const copy = basename(step.names[0]) === MANIFEST ? this.copy(step, folder, only) : this.copyPlain(step, folder);
      if (await copy) return true;
      console.error(`The checkpoint ${this.store.address}/${this.folder}${step.step} is damaged, and is not used.`);
      await this.remove([step]);
      for (const name of await readdir(folder)) await rm(join(folder, name));
    }
    return false;
  }

  /** Older ones are removed only when this one is whole. A late attempt cannot replace a later step. */
  async save(step: number, write: (folder: string) => Promise<void>): Promise<void> {
    const { backend, scratch } = this.store;
    const started = performance.now();
    const costs = (): SaveCosts => afterSave(this.costs, (performance.now() - started) / 1000);
    try {
      await scratch.use(async (folder) => {
        await write(folder);
        const files: Artifact = {};
        for (const name of await readdir(folder)) {
          files[name] = await hashFile(join(folder, name));
          await backend.upload(`${this.folder}${step}/${files[name]}`, join(folder, name));
        }
        await backend.write(`${this.folder}${step}/${MANIFEST}`, seal({ files, costs: costs() }));
      });
    } catch (error) {
      // On a full disk, the next attempt needs the room.
      await this.tidy((other) => other.step === step && !other.whole).catch(Boolean);
      throw error;
    }
    await this.tidy((other, steps) => {
      const kept = steps.filter(({ whole }) => whole).slice(0, KEPT);
      return !kept.includes(other) && other.step < (kept[0]?.step ?? 0);
    });
    this.costs = costs();
  }

  clear(): Promise<void> {
    return this.tidy(() => true);
  }

  private async copy({ step, names }: Step, folder: string, only?: string[]): Promise<boolean> {
    const { backend } = this.store;
    const found = await backend.read(names[0]);
    const manifest = found && unseal<Manifest>(names[0], found.content);
    if (!manifest) return false;
    for (const [name, hash] of Object.entries(manifest.files).filter(([name]) => only?.includes(name) ?? true)) {
      const path = join(folder, name);
      if (!(await backend.download(`${this.folder}${step}/${hash}`, path)) || (await hashFile(path)) !== hash)
        return false;
    }
    this.costs = manifest.costs;
    return true;
  }

  /** A checkpoint of release 0.1 is a plain folder with no hashes, so it can only be checked by reading it. */
  private async copyPlain({ names }: Step, folder: string): Promise<boolean> {
    for (const name of names) await this.store.backend.download(name, join(folder, basename(name)));
    try {
      const { validations } = await readState(folder);
      for (const name of validations.length > 0 ? [NETWORK, BEST] : [NETWORK])
        await readSafetensors(join(folder, name));
      return true;
    } catch {
      return false;
    }
  }

  private async tidy(unwanted: (step: Step, all: Step[]) => boolean): Promise<void> {
    const steps = await this.steps();
    await this.remove(steps.filter((step) => unwanted(step, steps)));
  }

  /** The oldest goes first, and a step stops being whole before it loses a file. */
  private async remove(steps: Step[]): Promise<void> {
    for (const name of steps.toReversed().flatMap(({ names }) => names)) await this.store.backend.remove(name);
  }

  /** The latest first. */
  private async steps(): Promise<Step[]> {
    const all = (await this.store.backend.list(this.folder)).map(({ name }) => name);
    const stepOf = (name: string): number => Number(name.split('/')[2]);
    const numbers = [...new Set(all.map(stepOf))].filter(Number.isInteger).sort((a, b) => b - a);
    return numbers.map((step) => {
      const names = all.filter((name) => stepOf(name) === step);
      const heads = [MANIFEST, STATE].flatMap((head) => names.filter((name) => basename(name) === head));
      return { step, names: [...new Set([...heads, ...names])], whole: heads.length > 0 };
    });
  }
}
