// What the Temporal server knows of a run's activities.
import type { Client } from '@temporalio/client';
import { tsToMs } from '@temporalio/common/lib/time';
import { setTimeout as sleep } from 'node:timers/promises';
import { historiesOf } from '../histories.js';

/** One attempt at an activity. */
export interface Attempt {
  workflow: string;
  id: string;
  activity: string;
  number: number;
  started: number;
  workerPid: number;
}

/** Temporal's PendingActivityState. */
const STARTED = 2;

/** The attempts that are under way in a workflow and its children. */
export async function attemptsIn(client: Client, workflow: string): Promise<Attempt[]> {
  const { pendingActivities, pendingChildren } = (await client.workflow.getHandle(workflow).describe()).raw;
  const own = (pendingActivities ?? [])
    .filter(({ state }) => state === STARTED)
    .map(({ activityId, activityType, attempt, lastStartedTime, lastWorkerIdentity }) => ({
      workflow,
      id: activityId ?? '',
      activity: activityType?.name ?? '',
      number: attempt ?? 1,
      started: tsToMs(lastStartedTime),
      workerPid: parseInt(lastWorkerIdentity ?? ''),
    }));
  const children = (pendingChildren ?? []).flatMap(({ workflowId, runId }) => (runId && workflowId) || []);
  return own.concat(...(await Promise.all(children.map((child) => attemptsIn(client, child)))));
}

/** Waits for an attempt's end. Returns why it failed, or else when it completed. */
export async function endOf(
  client: Client,
  { workflow, id, number }: Attempt,
): Promise<{ failure?: string; completed?: number }> {
  const handle = client.workflow.getHandle(workflow);
  for (; ; await sleep(200)) {
    const pending = (await handle.describe()).raw.pendingActivities?.find(({ activityId }) => activityId === id);
    if (!pending) break;
    if ((pending.attempt ?? 1) > number) return { failure: pending.lastFailure?.message ?? '' };
  }
  const events = (await handle.fetchHistory()).events ?? [];
  const scheduled = events.find((event) => event.activityTaskScheduledEventAttributes?.activityId === id)?.eventId;
  const its = (attributes?: { scheduledEventId?: unknown } | null): boolean =>
    `${attributes?.scheduledEventId}` === `${scheduled}`;
  for (const event of events) {
    const started = event.activityTaskStartedEventAttributes;
    if (its(started) && (started?.attempt ?? 1) > number) return { failure: started?.lastFailure?.message ?? '' };
    const failed = event.activityTaskFailedEventAttributes ?? event.activityTaskTimedOutEventAttributes;
    if (its(failed)) return { failure: failed?.failure?.message ?? '' };
    if (its(event.activityTaskCompletedEventAttributes)) return { completed: tsToMs(event.eventTime) };
  }
  return {};
}

/** How long each kind of activity took in a finished run, at its quickest, in milliseconds. */
export async function durationsIn(client: Client, run: string): Promise<Record<string, number>> {
  const durations: Record<string, number> = {};
  for (const { events } of await historiesOf(client, run)) {
    for (const { eventTime, activityTaskCompletedEventAttributes: done } of events) {
      if (!done) continue;
      const [scheduled, started] = [done.scheduledEventId, done.startedEventId].map((id) => events[Number(id) - 1]);
      const name = scheduled.activityTaskScheduledEventAttributes?.activityType?.name ?? '';
      durations[name] = Math.min(durations[name] ?? Infinity, tsToMs(eventTime) - tsToMs(started.eventTime));
    }
  }
  return durations;
}
