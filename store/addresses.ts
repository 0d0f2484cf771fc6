// A URL's user, password and query may be secret. Such a URL stays in the store, and recipes,
// histories and reports carry the rest of it with a reference in the place of its fragment.
import { scryptSync } from 'node:crypto';
import { displayAddress } from '../mt/corpus/locations.js';
import { InputError } from '../mt/errors.js';
import type { Store } from './store.js';

/** A slow hash, since the reference is public and a password may be short. */
const referenceOf = (address: string): string => scryptSync(address, 'dubhashi', 16).toString('hex');

export async function concealAddress(store: Store, address: string): Promise<string> {
  if (displayAddress(address) === address) return address;
  const reference = referenceOf(address);
  await store.backend.write(`addresses/${reference}`, address, { secret: true });
  return `${displayAddress(address)}#${reference}`;
}

export async function revealAddress(store: Store, address: string): Promise<string> {
  const reference = /#([0-9a-f]{32})$/.exec(address)?.[1];
  if (!reference) return address;
  const found = (await store.backend.read(`addresses/${reference}`))?.content.toString();
  if (found && referenceOf(found) === reference) return found;
  throw new InputError(`${store.address} lacks the secret part of ${displayAddress(address)}; give the recipe again`);
}
