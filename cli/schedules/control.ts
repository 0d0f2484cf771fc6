import type { ScheduleDescription } from '@temporalio/client';
import { setTimeout as sleep } from 'node:timers/promises';
import { forgetSchedule } from '../../store/schedules.js';
import { Store } from '../../store/store.js';
import type { Temporal } from '../../workers/temporal.js';
import type { Firing } from '../../workflows/retraining.js';
import { commandLine, printResult } from '../print.js';
import { follow } from '../runs/follow.js';
import { findSchedule, isOpen, lastFiring, warnIfUnserved } from './inspect.js';

const ANSWER_LIMIT_MS = 60_000;

/** A schedule is told what to do by a signal, and does it a moment later. */
async function until(
  temporal: Temporal,
  name: string,
  done: (schedule: ScheduleDescription) => boolean,
): Promise<ScheduleDescription> {
  for (const started = Date.now(); Date.now() - started < ANSWER_LIMIT_MS; await sleep(100)) {
    const schedule = await findSchedule(temporal, name);
    if (done(schedule)) return schedule;
  }
  throw new Error(`Temporal has taken the request, but the schedule ${name} has not acted on it yet`);
}

export async function trigger(
  temporal: Temporal,
  name: string,
  flags: { wait?: boolean; json?: boolean },
): Promise<void> {
  const answers = ({ info }: ScheduleDescription): number => info.numActionsTaken + info.numActionsSkippedOverlap;
  const before = await findSchedule(temporal, name);
  // Without a policy of its own, a trigger ignores the schedule's.
  await temporal.client.schedule.getHandle(name).trigger('SKIP');
  const { info } = await until(temporal, name, (now) => answers(now) > answers(before));
  const started = info.numActionsTaken > before.info.numActionsTaken;
  const id = info.recentActions[info.recentActions.length - 1].action.workflow.workflowId;
  const news = started ? `Firing ${id}` : `Skipped: firing ${id} has not ended`;
  if (!flags.wait) {
    printResult({ firing: id, started }, flags.json, () => news);
    return warnIfUnserved(temporal);
  }
  console.error(started ? news : `${news}, and this follows it`);
  printResult(await follow<Firing>(temporal, id), flags.json, ({ summary }) => `${name}: ${summary}`);
}

export async function setPaused(temporal: Temporal, name: string, paused: boolean): Promise<void> {
  await findSchedule(temporal, name);
  const handle = temporal.client.schedule.getHandle(name);
  await (paused ? handle.pause('dubhashi schedule pause') : handle.unpause('dubhashi schedule resume'));
  const schedule = await until(temporal, name, ({ state }) => state.paused === paused);
  console.log(`Schedule ${name}: ${paused ? 'paused' : 'resumed'}`);
  await (paused ? tellOfOpenFiring(temporal, schedule) : warnIfUnserved(temporal));
}

export async function deleteSchedule(temporal: Temporal, name: string): Promise<void> {
  const schedule = await findSchedule(temporal, name);
  await temporal.client.schedule.getHandle(name).delete();
  // It could otherwise promote a model long after, or overlap a new schedule of the same name.
  const last = await lastFiring(temporal, schedule);
  if (last && isOpen(last)) {
    await temporal.client.workflow.getHandle(last.id).terminate('its schedule was deleted');
    console.error(`Firing ${last.id} had not ended, and has been stopped.`);
  }
  await forgetSchedule(new Store(), name);
  console.log(`Schedule ${name}: deleted`);
}

async function tellOfOpenFiring(temporal: Temporal, schedule: ScheduleDescription): Promise<void> {
  const last = await lastFiring(temporal, schedule);
  if (!last || !isOpen(last)) return;
  console.error(`Firing ${last.id} goes on.${last.run ? ` To stop it: ${commandLine(['cancel', last.run])}` : ''}`);
}
