import { scheduleNames } from '../../store/schedules.js';
import { Store } from '../../store/store.js';
import type { Temporal } from '../../workers/temporal.js';
import type { Plan } from '../../workflows/retraining.js';
import { localTime, printResult, table } from '../print.js';
import { describeSchedule, lastFiring, warnIfUnserved } from './inspect.js';
import type { FiringView } from './inspect.js';

interface ScheduleView {
  name: string;
  when: string;
  paused: boolean;
  model: string;
  next?: Date;
  firings: number;
  /** Times at which the firing before had not ended. */
  skipped: number;
  last?: FiringView;
}

async function viewSchedules(temporal: Temporal): Promise<ScheduleView[]> {
  // Temporal's list trails the truth, and the embedded server stops as soon as a schedule has been created.
  const names = new Set(await scheduleNames(new Store()));
  for await (const { scheduleId } of temporal.client.schedule.list()) names.add(scheduleId);
  const views: ScheduleView[] = [];
  for (const name of [...names].sort()) {
    const schedule = await describeSchedule(temporal, name);
    if (!schedule) continue;
    const { memo, state, action, info } = schedule;
    const [plan] = action.args as [Plan];
    views.push({
      name,
      when: String(memo?.when),
      paused: state.paused,
      model: plan.terms.name,
      next: state.paused ? undefined : info.nextActionTimes[0],
      firings: info.numActionsTaken,
      skipped: info.numActionsSkippedOverlap,
      last: await lastFiring(temporal, schedule),
    });
  }
  return views;
}

function describeViews(views: ScheduleView[]): string {
  const rows = views.map(({ name, when, paused, model, next, last }) => [
    ...[name, when, model, paused ? 'paused' : next ? localTime(next) : 'never'],
    last ? `${localTime(last.started)} ${last.outcome}` : 'none',
  ]);
  const news = views.flatMap(({ name, last }) => (last ? `${name}: ${last.summary}` : []));
  return [table(['Schedule', 'When', 'Model', 'Next', 'Last firing'], rows), news.join('\n')].join('\n\n').trimEnd();
}

export async function listSchedules(temporal: Temporal, json?: boolean): Promise<void> {
  const views = await viewSchedules(temporal);
  if (views.length === 0 && !json) return console.error('There are no schedules yet.');
  printResult(views, json, describeViews);
  if (views.some(({ paused }) => !paused)) await warnIfUnserved(temporal);
}
