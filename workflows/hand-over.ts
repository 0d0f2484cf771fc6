// The workflows' side of a hand-over. The bundle applies these interceptors to every workflow.
import { ActivityFailure, ApplicationFailure, scheduleActivity, TimeoutFailure } from '@temporalio/workflow';
import type { WorkflowInterceptors } from '@temporalio/workflow';
import { HANDED_OVER } from './queues.js';

const causeOf = (error: unknown): unknown => error instanceof ActivityFailure && error.cause;

function wasHandedOver(error: unknown): boolean {
  const cause = causeOf(error);
  return cause instanceof ApplicationFailure && cause.type === HANDED_OVER;
}

/** Whether an activity failed in a way that need not happen on another worker. */
export function mayGoElsewhere(error: unknown): boolean {
  const cause = causeOf(error);
  return cause instanceof ApplicationFailure
    ? !cause.nonRetryable || wasHandedOver(error)
    : cause instanceof TimeoutFailure;
}

/** A retry would wait, and count against the activity's attempts; scheduling it anew does neither. */
export const interceptors = (): WorkflowInterceptors => ({
  outbound: [
    {
      scheduleActivity: (input, next) =>
        next(input).catch((error) => {
          const { activityType, args, options } = input;
          // Only an activity for one worker's own queue has this limit, and its caller knows where else it can go.
          if (!wasHandedOver(error) || options.scheduleToStartTimeout) throw error;
          return scheduleActivity(activityType, args, options);
        }),
    },
  ],
});
