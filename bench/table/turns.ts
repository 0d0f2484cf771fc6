import { tsToMs } from '@temporalio/common/lib/time';
import type { WorkflowHistory } from '../histories.js';

/** The time for which an activity had the worker, in milliseconds since the epoch. */
export interface Turn {
  label: string;
  /** The same for the same work, in any run. */
  call: string;
  start: number;
  end: number;
}

/**
 * The activities of a run whose worker takes one at a time. A turn starts when its activity is scheduled or, if that
 * had to wait for the worker, when the one before it is completed.
 */
export function turnsOf(histories: WorkflowHistory[]): Turn[] {
  const turns = histories.flatMap(({ events }) =>
    events.flatMap(({ eventTime, activityTaskCompletedEventAttributes: completed }): Turn | Turn[] => {
      if (!completed) return [];
      const scheduled = events[Number(completed.scheduledEventId) - 1];
      const { activityType, input } = scheduled.activityTaskScheduledEventAttributes ?? {};
      const { label, ...job } = JSON.parse(Buffer.from(input?.payloads?.[0].data ?? []).toString());
      const call = JSON.stringify([activityType?.name, job]);
      return { label, call, start: tsToMs(scheduled.eventTime), end: tsToMs(eventTime) };
    }),
  );
  turns.sort((a, b) => a.end - b.end);
  return turns.map((turn, i) => ({ ...turn, start: Math.max(turn.start, turns[i - 1]?.end ?? 0) }));
}
