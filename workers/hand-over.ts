import { ApplicationFailure, ApplicationFailureCategory } from '@temporalio/common';
import type { ActivityInterceptorsFactory } from '@temporalio/worker';
import { HANDED_OVER } from '../workflows/queues.js';

/** It is the workflow that schedules the activity again, so Temporal is told not to. */
export function handOver(reason: string): ApplicationFailure {
  const category = ApplicationFailureCategory.BENIGN;
  return ApplicationFailure.create({
    type: HANDED_OVER,
    message: `handed over: ${reason}`,
    nonRetryable: true,
    category,
  });
}

/** Gives back the activities that a worker's shutdown has cut short, once they have saved what they can. */
export const handOverAtShutdown: ActivityInterceptorsFactory = (context) => ({
  inbound: {
    execute: (input, next) =>
      next(input).catch((error) => {
        throw context.cancellationDetails?.workerShutdown ? handOver('the worker is stopping') : error;
      }),
  },
});
