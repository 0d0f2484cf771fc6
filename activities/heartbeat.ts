import { Context } from '@temporalio/activity';
import { ApplicationFailure } from '@temporalio/common';
import { hostname } from 'node:os';
import { InputError } from '../mt/errors.js';
import { caller } from '../store/caller.js';
import { DamagedFile, StoreRefusal } from '../store/errors.js';
import type { Pulse } from '../workflows/run-state.js';

/**
 * Runs an activity's work while sending two heartbeats a second, which carry what `work` last put in `pulse`. What the
 * work pins or claims in the store is in this attempt's name.
 */
export async function withHeartbeat<T>(
  label: string,
  work: (pulse: Pulse, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const context = Context.current();
  const { workflowExecution, activityId: activity, attempt } = context.info;
  const pulse: Pulse = { label };
  const timer = setInterval(() => context.heartbeat(pulse), 500);
  try {
    const execution = workflowExecution?.runId ?? activity;
    return await caller.run({ execution, activity, attempt }, () => work(pulse, context.cancellationSignal));
  } catch (error) {
    context.cancellationSignal.throwIfAborted();
    throw failureOf(error as Error);
  } finally {
    clearInterval(timer);
  }
}

/** Temporal retries what is wrong with this worker, but not a mistake in the user's input, nor a damaged file. */
export function failureOf(error: Error): Error {
  const { message, name } = error;
  // Only the message is left of an error that has crossed a thread or a process.
  const full = /\b(ENOSPC|EDQUOT): [\w ]+/.exec(message);
  if (full)
    return ApplicationFailure.retryable(`the disk of a worker on ${hostname()} is full (${full[0]})`, 'DiskFull');
  if (error instanceof StoreRefusal) return ApplicationFailure.retryable(message, 'StoreRefusal');
  const lasting = error instanceof InputError || error instanceof DamagedFile;
  return lasting ? ApplicationFailure.nonRetryable(message, name) : error;
}
