// A URL's user, password and query may be secret. Such a URL stays in the store, readable by its owner alone, and
// recipes, histories and reports carry the rest of it with a reference in the place of its fragment.
import { scryptSync } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { displayAddress } from '../mt/corpus/locations.js';
import { moveFile } from './scratch.js';
import type { Store } from './store.js';

export async function concealAddress(store: Store, address: string): Promise<string> {
  if (displayAddress(address) === address) return address;
  // A slow hash, since the reference is public and a password may be short.
  const reference = scryptSync(address, 'dubhashi', 16).toString('hex');
  await mkdir(join(store.home, 'addresses'), { recursive: true, mode: 0o700 });
  await store.scratch.use(async (folder) => {
    await writeFile(join(folder, reference), address, { mode: 0o600 });
    await moveFile(join(folder, reference), join(store.home, 'addresses', reference));
  });
  return `${displayAddress(address)}#${reference}`;
}

export async function revealAddress(store: Store, address: string): Promise<string> {
  const reference = /#([0-9a-f]{32})$/.exec(address)?.[1];
  return reference ? readFile(join(store.home, 'addresses', reference), 'utf8') : address;
}
