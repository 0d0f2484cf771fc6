import { InputError } from '../errors.js';

/** Refuses a stored file that is not in the format version that this release reads. */
export function checkVersion(file: string, found: unknown, expected: number): void {
  if (Number(found) === expected) return;
  throw new InputError(`${file} has format version ${found}, and this release of Dubhashi reads version ${expected}`);
}
