import { availableParallelism, totalmem } from 'node:os';
import { usableCores } from '../mt/io/cores.js';

/** What most stages stay under on a corpus of over a million pairs. */
const BYTES_PER_STAGE = 2 * 2 ** 30;

/** The machine's memory, or a container's share of it. */
export function usableMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}

/** How many stages a cpu worker runs at once. */
export function stageSlots(cores = usableCores(), memory = usableMemory()): number {
  return Math.max(1, Math.min(cores, Math.floor(memory / BYTES_PER_STAGE)));
}

/** TensorFlow, in the subprocesses that inherit this, would start a thread for each core of a container's host. */
export function limitTensorflowThreads(): void {
  if (usableCores() === availableParallelism()) return;
  for (const name of ['TF_NUM_INTRAOP_THREADS', 'TF_NUM_INTEROP_THREADS']) process.env[name] ??= String(usableCores());
}
