import type { Changes } from '../../api/recipe/submit.js';
import { BackgroundWorkers } from '../../api/runs/background.js';
import { lacksWorkers } from '../../api/runs/queues.js';
import { withRun } from '../../api/runs/start.js';
import type { Started } from '../../api/runs/start.js';
import { DamagedFile } from '../../store/errors.js';
import type { Temporal } from '../../workers/temporal.js';
import type { RunResult } from '../../workflows/run-state.js';
import { commandLine } from '../print.js';
import { follow, shownAt } from './follow.js';
import { unservedQueues } from './unserved.js';

export interface RunFlags extends Changes {
  detach?: boolean;
  json?: boolean;
}

/** Starts a recipe's run, or joins it if it is open, and prints how it ends. */
export async function launch(file: string, flags: RunFlags): Promise<void> {
  using background = new BackgroundWorkers();
  function proceed(temporal: Temporal, run: Started): Promise<void> {
    console.error(`${run.joined ? 'Carrying on with run' : 'Run'} ${run.id}${shownAt(temporal, run.id)}`);
    return flags.detach ? detach(temporal, run, background, flags) : attend(temporal, run, flags);
  }
  // A server that has yet to start has no workers, so this command will need its own.
  const loadWorkers = (): unknown => (flags.detach ? background.prepare() : import('../../workers/serve.js'));
  const once = (): Promise<void> => withRun(file, flags, proceed, loadWorkers);
  await once().catch((error) => {
    // On S3, this command can be the first to download a file of a cached run, and so to find it damaged.
    if (!(error instanceof DamagedFile)) throw error;
    console.error(error.message);
    return once();
  });
}

async function detach(
  temporal: Temporal,
  run: Started,
  background: BackgroundWorkers,
  { json }: RunFlags,
): Promise<void> {
  if (lacksWorkers(temporal, run.queues[0])) await background.serve(run);
  else for (const line of await unservedQueues(temporal, run.queues)) console.error(line);
  console.error(`It goes on in the background. To see how far it is: ${commandLine(['status', run.id])}`);
  console.log(json ? JSON.stringify({ run: run.id }) : run.id);
}

async function attend(temporal: Temporal, { id }: Started, { json }: RunFlags): Promise<void> {
  const [{ deliver }, { describeResult }] = await Promise.all([
    import('../../api/runs/deliver.js'),
    import('./outcome.js'),
  ]);
  const goesOn = `the run goes on. To stop it: ${commandLine(['cancel', id])}`;
  const result = await deliver(temporal, await follow<RunResult>(temporal, id, goesOn));
  console.log(json ? JSON.stringify(result, null, 2) : `\n${await describeResult(result)}`);
}
