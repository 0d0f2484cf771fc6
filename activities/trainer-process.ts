// What the training activity calls in its subprocess, which holds one trainer for as long as it lives.
import type { History } from '../mt/neural/training/history.js';
import { Trainer } from '../mt/neural/training/trainer.js';
import type { TrainerFolders, TrainerOptions } from '../mt/neural/training/trainer.js';

let trainer: Trainer;

export async function open(folders: TrainerFolders, options: TrainerOptions): Promise<History> {
  trainer = await Trainer.open(folders, options);
  return trainer.state;
}

/** Makes one update; returns its step and its number of target tokens. */
export function step(): { step: number; tokens: number } {
  const tokens = trainer.step();
  return { step: trainer.state.step, tokens };
}

export function validate(): History {
  trainer.validate();
  return trainer.state;
}

export function save(checkpoint: string): Promise<void> {
  return trainer.save(checkpoint);
}
