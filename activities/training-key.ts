import { hashValue } from '../store/hash.js';
import type { TrainingJob } from '../workflows/training.js';

const VERSION = 1;

/** Of a training's record, its checkpoints and its claim. */
export const trainingKey = ({ inputs, options }: TrainingJob): string =>
  hashValue({ name: 'train', version: VERSION, inputs, options });
