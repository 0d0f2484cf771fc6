// How runs and `prune` keep out of each other's way. Whoever is about to rely on a file pins it, waits for any prune
// to end, and only then looks for the file or writes it. A prune takes its claim, and only then reads the pins. So
// either the prune sees the pin, or the run sees what the prune has left.
import { randomUUID } from 'node:crypto';
import type { Backend } from './backend.js';
import { caller } from './caller.js';
import type { Claims } from './claims.js';
import { hashValue } from './hash.js';
import { seal } from './sealed.js';

export const PRUNE_CLAIM = 'prune';
/** Stands in a pin's name for the workflow execution, where there is none. */
export const COMMAND = 'command';

/** `hashes` are those of files, or the keys of trainings. */
export async function pin(backend: Backend, claims: Claims, hashes: string[]): Promise<void> {
  if (hashes.length === 0) return;
  const { execution } = caller.getStore() ?? {};
  // A command's pin has a new name each time, since a prune may be about to remove its expired one.
  const name = execution ? `${execution}/${hashValue(hashes).slice(0, 32)}` : `${COMMAND}/${randomUUID()}`;
  await backend.write(`pins/${name}.json`, seal({ hashes }));
  await claims.outwait(PRUNE_CLAIM);
}
