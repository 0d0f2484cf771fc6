import { ScheduleAlreadyRunning } from '@temporalio/client';
import { InputError } from '../../mt/errors.js';
import { updateSchedule } from '../../store/schedules.js';
import { Store } from '../../store/store.js';
import { withTemporal } from '../../workers/temporal.js';
import { changeableAddresses } from '../../workflows/sources.js';
import { commandLine, localTime } from '../print.js';
import { warnIfUnserved } from './inspect.js';
import { preparePlan } from './plan.js';
import type { PlanFlags } from './plan.js';
import { timingOf } from './timing.js';
import type { TimingFlags } from './timing.js';

export async function createSchedule(name: string, file: string, flags: PlanFlags & TimingFlags): Promise<void> {
  const { spec, when } = timingOf(flags);
  const store = new Store();
  const plan = await preparePlan(store, name, file, flags);
  await withTemporal(async (temporal) => {
    const handle = await temporal.client.schedule
      .create({
        scheduleId: name,
        spec,
        action: {
          type: 'startWorkflow',
          workflowType: 'retraining',
          workflowId: name,
          taskQueue: 'cpu',
          args: [plan],
          staticSummary: 'retrain if the sources have changed',
        },
        policies: { overlap: 'SKIP' },
        memo: { when },
      })
      .catch((error: Error) => {
        if (error instanceof ScheduleAlreadyRunning) {
          throw new InputError(`there is a schedule ${name} already; to change it, delete it and create it again`);
        }
        // This is how the SDK passes on the server's opinion of a spec.
        throw error instanceof TypeError ? new InputError(`${when}: ${error.message}`) : error;
      });
    await updateSchedule(store, name, { frozen: plan.frozen });
    const [next] = (await handle.describe()).info.nextActionTimes;
    console.log(`Schedule ${name}: ${when}; ${next ? `next at ${localTime(next)}` : 'that time never comes'}`);
    console.error(`It keeps the recipe as it is now, and offers each new model as ${plan.terms.name}.`);
    if (changeableAddresses(plan.recipe).every((address) => plan.frozen?.snapshots[address])) {
      console.error('None of its sources can change, so it will train only once.');
    }
    console.error(`To fire it now: ${commandLine(['schedule', 'trigger', name, '--wait'])}`);
    await warnIfUnserved(temporal);
  });
}
