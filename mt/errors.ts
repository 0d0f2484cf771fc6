/** A mistake in what the user gave: it exits with status 2 and is never retried. */
export class InputError extends Error {
  override name = 'InputError';

  /** An error that points at one line of a file, counted from 1. */
  static at(file: string, line: number, cause: string): InputError {
    return new InputError(`${file}:${line}: ${cause}`);
  }
}
