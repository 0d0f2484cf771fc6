import { readSafetensors, writeSafetensors } from '../io/safetensors.js';
import { checkVersion } from '../io/version.js';
import type { Feeds } from './tensorflow/program.js';
import type { Dimensions } from './transformer/weights.js';

const VERSION = 1;

/** A model's matrices with what is needed to use them. A checkpoint's also include the optimiser's. */
interface Weights {
  dimensions: Dimensions;
  tensors: Feeds;
}

export function saveWeights(path: string, { dimensions, tensors }: Weights): Promise<void> {
  const metadata = { version: String(VERSION), dimensions: JSON.stringify(dimensions) };
  return writeSafetensors(path, { tensors, metadata });
}

export async function loadWeights(path: string): Promise<Weights> {
  const { tensors, metadata } = await readSafetensors<Float32Array>(path);
  checkVersion(path, metadata?.version, VERSION);
  return { dimensions: JSON.parse(metadata.dimensions), tensors };
}
