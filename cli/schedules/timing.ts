import type { ScheduleSpec } from '@temporalio/client';
import { msToNumber } from '@temporalio/common';
import type { Duration } from '@temporalio/common';
import { InputError } from '../../mt/errors.js';

export interface TimingFlags {
  cron?: string;
  every?: string;
  timezone?: string;
}

export interface Timing {
  spec: ScheduleSpec;
  /** As the user gave it. Temporal keeps a cron expression only as its ranges. */
  when: string;
}

/** How far a zone's clocks are ahead of UTC, in milliseconds. */
function zoneOffset(timeZone: string, now: Date): number {
  try {
    return Date.parse(`${now.toLocaleString('sv', { timeZone })}Z`) - Math.floor(+now / 1000) * 1000;
  } catch {
    throw new InputError(`--timezone ${timeZone}: expected a name such as Asia/Kolkata or UTC`);
  }
}

function interval(text: string): number {
  // A bare number would be read as milliseconds.
  const milliseconds = /^\d+(\.\d+)? ?[a-z]+$/i.test(text) ? tryDuration(text) : 0;
  if (milliseconds > 0 && milliseconds % 1000 === 0) return milliseconds;
  throw new InputError(`--every ${text}: expected a whole number of seconds or more, such as 30m, 6h or 1d`);
}

function tryDuration(text: string): number {
  try {
    return msToNumber(text as Duration);
  } catch {
    return 0;
  }
}

export function timingOf({ cron, every, timezone: given }: TimingFlags, now = new Date()): Timing {
  const timezone = given ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  const ahead = zoneOffset(timezone, now);
  if (cron !== undefined) return { spec: { cronExpressions: [cron], timezone }, when: `${cron} (${timezone})` };
  if (every === undefined) throw new InputError('say when it fires, with --cron or --every');
  // Temporal counts intervals from midnight in UTC, whatever the schedule's zone.
  const length = interval(every);
  const offset = ((-ahead % length) + length) % length;
  return { spec: { intervals: [{ every: length, offset }], timezone }, when: `every ${every} (${timezone})` };
}
