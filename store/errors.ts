import { InputError } from '../mt/errors.js';

/** A stored file is missing, or is not what its hash says. Trying again is no use: its stage has to run again. */
export class DamagedFile extends Error {
  override name = 'DamagedFile';
}

/** S3 refuses this machine's settings. That is a mistake in a command; an activity is retried, perhaps elsewhere. */
export class StoreRefusal extends InputError {}

/** For `catch`: turns the file system's errors with these codes into `undefined`. */
export function ignoring(...codes: string[]): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (!codes.includes(error.code ?? '')) throw error;
  };
}
