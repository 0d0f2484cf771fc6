import type { Command } from 'commander';
import { homeFolder } from '../../store/store.js';
import { withTemporal } from '../../workers/temporal.js';
import { localTime, table } from '../print.js';
import { duration } from '../../mt/report/duration.js';

export function register(program: Command): void {
  program
    .command('runs')
    .description('List the runs, newest first.')
    .option('--json', 'print them as JSON')
    .action(({ json }: { json?: boolean }) =>
      withTemporal(async (temporal) => {
        const { listRuns, stateOf } = await import('../../api/runs/inspect.js');
        const runs = [];
        const { workflow } = temporal.client;
        for (const listed of await listRuns(temporal)) {
          // The embedded server stops as soon as a run has ended, often before its list shows that.
          const open = listed.status.name === 'RUNNING';
          const info = open ? await workflow.getHandle(listed.workflowId, listed.runId).describe() : listed;
          const { workflowId: run, startTime: started, closeTime = new Date() } = info;
          runs.push({ run, state: stateOf(temporal, info), started, seconds: (+closeTime - +started) / 1000 });
        }
        if (json) return console.log(JSON.stringify(runs, null, 2));
        if (runs.length === 0)
          return console.error(`There are no runs yet${temporal.embedded ? ` in ${homeFolder()}` : ''}.`);
        const rows = runs.map(({ run, state, started, seconds }) => [
          run,
          state,
          localTime(started),
          duration(seconds),
        ]);
        console.log(table(['Run', 'State', 'Started', 'Time'], rows));
      }),
    );
}
