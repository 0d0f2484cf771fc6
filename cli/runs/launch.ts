import { fork } from 'node:child_process';
import { once } from 'node:events';
import { tensorflowEnvironment } from '../../infra/tensorflow.js';
import { compiledPath } from '../../mt/io/compiled.js';
import { DamagedFile } from '../../store/errors.js';
import { Store } from '../../store/store.js';
import { withTemporal } from '../../workers/temporal.js';
import type { Temporal } from '../../workers/temporal.js';
import type { experiment } from '../../workflows/experiment.js';
import { queueOf } from '../../workflows/queues.js';
import { reaches } from '../../workflows/run-state.js';
import type { RunResult, StageName, Versions } from '../../workflows/run-state.js';
import { commandLine } from '../print.js';
import { prepareSubmission } from '../recipe/submit.js';
import type { Submission } from '../recipe/submit.js';
import { follow, queueFor } from './follow.js';
import { unservedQueues } from './unserved.js';
import { currentVersions } from './versions.js';

export interface RunOptions {
  set: string[];
  until?: StageName;
  detach?: boolean;
  json?: boolean;
}

interface Started {
  id: string;
  queue: string;
  /** Whether this command has to provide the run's workers. */
  own: boolean;
}

/** Starts a recipe's run, or joins it if it is open, and prints how it ends. */
export async function launch(file: string, options: RunOptions): Promise<void> {
  await launchOnce(file, options).catch((error) => {
    // On S3, this command can be the first to download a file of a cached run, and so to find it damaged.
    if (!(error instanceof DamagedFile)) throw error;
    console.error(error.message);
    return launchOnce(file, options);
  });
}

async function launchOnce(file: string, options: RunOptions): Promise<void> {
  const submission = await prepareSubmission(new Store(), file, options);
  const systems = Object.values(submission.experiment.recipe.systems);
  const trains = systems.some(({ engine }) => engine === 'neural') && reaches(options.until, 'train');
  // Installed here, where the user sees it, and not silently inside the first activity that needs it.
  const tensorflow = trains && !process.env.TEMPORAL_ADDRESS ? await tensorflowEnvironment() : undefined;
  await withTemporal(async (temporal) => {
    const run = await start(temporal, submission, currentVersions(tensorflow));
    if (options.detach) {
      if (run.own) await serveInBackground(run);
      else
        for (const line of await unservedQueues(
          temporal,
          trains ? [run.queue, queueOf('gpu', run.queue)] : [run.queue],
        ))
          console.error(line);
      console.error(`It goes on in the background. To see how far it is: ${commandLine(['status', run.id])}`);
      return console.log(options.json ? JSON.stringify({ run: run.id }) : run.id);
    }
    const [{ deliver }, { describeResult }] = await Promise.all([import('./deliver.js'), import('./outcome.js')]);
    const goesOn = `the run goes on. To stop it: ${commandLine(['cancel', run.id])}`;
    const result = await deliver(temporal, await follow<RunResult>(temporal, run.id, goesOn));
    console.log(options.json ? JSON.stringify(result, null, 2) : `\n${await describeResult(result)}`);
  });
}

async function start(temporal: Temporal, { id, experiment: input }: Submission, versions: Versions): Promise<Started> {
  const { client, embedded } = temporal;
  const asked = Date.now();
  const handle = await client.workflow.start<typeof experiment>('experiment', {
    workflowId: id,
    workflowIdConflictPolicy: 'USE_EXISTING',
    taskQueue: queueFor(temporal, id),
    args: [input],
    memo: { versions },
    staticSummary: `${input.recipe.source} to ${input.recipe.target}`,
  });
  const { taskQueue: queue, startTime } = await handle.describe();
  const ui = embedded ? `, shown at ${embedded.ui}/namespaces/default/workflows/${encodeURIComponent(id)}` : '';
  console.error(`${startTime.getTime() < asked - 1000 ? 'Carrying on with run' : 'Run'} ${id}${ui}`);
  return { id, queue, own: embedded !== undefined && !embedded.servedQueues.includes(queue) };
}

async function serveInBackground({ id, queue }: Started): Promise<void> {
  const child = fork(compiledPath('workers/background'), [id, queue], { detached: true, stdio: 'ignore' });
  const [said] = await Promise.race([once(child, 'message'), once(child, 'exit')]);
  if (said !== 'serving') throw new Error('the background workers did not start; run without --detach to see why');
  child.disconnect();
  child.unref();
}
