// A checkpoint is a folder. It needs no random state, since data order and dropout follow from the seed and the step.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checkVersion } from '../../io/version.js';
import type { Position } from '../data/batches.js';
import type { History } from './history.js';

const VERSION = 1;
export const STATE = 'state.json';

/** The latest weights, with the optimiser's state. */
export const NETWORK = 'network.safetensors';
/** The weights of the best validation so far, as a model holds them. */
export const BEST = 'best.safetensors';

export interface TrainerState extends History {
  position: Position;
  /** Time in all, and the time and target tokens of the updates alone. */
  seconds: number;
  stepSeconds: number;
  trainedTokens: number;
  /** The loss summed over target tokens, and their number, since the last validation. */
  lossSum: number;
  tokens: number;
}

export function initialState(totalSteps: number): TrainerState {
  const sums = { seconds: 0, stepSeconds: 0, trainedTokens: 0, lossSum: 0, tokens: 0 };
  return { step: 0, totalSteps, validations: [], position: { epoch: 0, batch: 0 }, ...sums };
}

export async function writeState(checkpoint: string, state: TrainerState): Promise<void> {
  await writeFile(join(checkpoint, STATE), JSON.stringify({ version: VERSION, state }));
}

export async function readState(checkpoint: string): Promise<TrainerState> {
  const file = join(checkpoint, STATE);
  const { version, state } = JSON.parse(await readFile(file, 'utf8'));
  checkVersion(file, version, VERSION);
  return state;
}
