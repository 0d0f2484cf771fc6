import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { compiledPath } from '../../mt/io/compiled.js';

/** An update that a trainer has made, or the writing of a checkpoint after one. */
export interface Entry {
  trainer: number;
  step: number;
  saved?: boolean;
}

export interface Losses {
  /** The furthest that a new trainer began behind the last update that had been made. */
  updates: number;
  /** The most checkpoints that a new trainer began behind, of those known to have reached the store. */
  checkpoints: number;
}

/** What the trainers of the workers that have `env` do. */
export class StepLog {
  readonly env: Record<string, string>;

  constructor(private readonly file: string) {
    writeFileSync(file, '');
    this.env = { STEP_LOG: file, NODE_OPTIONS: `--import ${pathToFileURL(compiledPath('bench/faults/step-hook'))}` };
  }

  read(): Entry[] {
    return (readFileSync(this.file, 'utf8').match(/.+\n/g) ?? []).map((line) => JSON.parse(line));
  }
}

export function lossesIn(entries: Entry[]): Losses {
  const losses = { updates: 0, checkpoints: 0 };
  const latest = new Map<number, Entry>();
  const stored = new Set<number>();
  let furthest = 0;
  for (const entry of entries) {
    const before = latest.get(entry.trainer);
    // A trainer goes on only once its checkpoint is in the store.
    if (before?.saved) stored.add(before.step);
    if (!before) {
      losses.updates = Math.max(losses.updates, furthest - (entry.step - 1));
      losses.checkpoints = Math.max(losses.checkpoints, [...stored].filter((step) => step >= entry.step).length);
    }
    latest.set(entry.trainer, entry);
    furthest = Math.max(furthest, entry.step);
  }
  return losses;
}
