import { InputError } from '../../mt/errors.js';

/** Mistakes that lie with some of a recipe's addresses, by which a command can find their lines. */
export class AddressError extends InputError {
  constructor(readonly faults: [address: string, message: string][]) {
    super(faults.map(([, message]) => message).join('\n'));
  }
}

export async function blame<T>(address: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new AddressError([[address, error.message]]) : error;
  }
}
