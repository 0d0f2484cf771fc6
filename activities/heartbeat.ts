import { Context } from '@temporalio/activity';
import { ApplicationFailure } from '@temporalio/common';
import { InputError } from '../mt/errors.js';
import type { Pulse } from '../workflows/run-state.js';

/**
 * Runs an activity's work while sending two heartbeats a second, which carry what `work` last put in `pulse`.
 * A mistake in the user's input becomes a failure that Temporal does not retry.
 */
export async function withHeartbeat<T>(
  label: string,
  work: (pulse: Pulse, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const context = Context.current();
  const pulse: Pulse = { label };
  const timer = setInterval(() => context.heartbeat(pulse), 500);
  try {
    return await work(pulse, context.cancellationSignal);
  } catch (error) {
    context.cancellationSignal.throwIfAborted();
    throw error instanceof InputError ? ApplicationFailure.nonRetryable(error.message, error.name) : error;
  } finally {
    clearInterval(timer);
  }
}
