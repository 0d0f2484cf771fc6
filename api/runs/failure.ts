import { ApplicationFailure, CancelledFailure, TerminatedFailure } from '@temporalio/common';
import { InputError } from '../../mt/errors.js';

/** The failure at the bottom of Temporal's wrappers, which is the one that names the cause. */
export function causeOf(error: Error): Error {
  if (error instanceof CancelledFailure || error instanceof TerminatedFailure)
    return new Error('the run was cancelled');
  if (error instanceof ApplicationFailure && error.type === 'InputError') return new InputError(error.message);
  return error.cause instanceof Error ? causeOf(error.cause) : error;
}
