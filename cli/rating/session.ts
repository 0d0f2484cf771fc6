import type { WorkflowHandle } from '@temporalio/client';
import type { SampleRequest } from '../../activities/rating.js';
import type { Seat } from '../../mt/rating/assignment.js';
import { findRater } from '../../mt/rating/ledger.js';
import { hashValue } from '../../store/hash.js';
import type { RatingJournal } from '../../store/ratings.js';
import type { Temporal } from '../../workers/temporal.js';
import { drawUpdate, recordUpdate } from '../../workflows/rating.js';
import type { rating } from '../../workflows/rating.js';
import { commandLine } from '../print.js';
import { shownAt } from '../runs/follow.js';
import { causeOf } from '../../api/runs/failure.js';

/**
 * Starts a run's rating workflow, or joins it, and has workers for it while `use` lasts. On the embedded server
 * they are always this command's own, since a rating outlasts any other command.
 */
export async function withRating(
  temporal: Temporal,
  run: string,
  use: (workflow: WorkflowHandle<typeof rating>) => Promise<void>,
): Promise<void> {
  const { client, embedded } = temporal;
  const id = `${run}.rating`;
  await client.workflow.start<typeof rating>('rating', {
    workflowId: id,
    workflowIdConflictPolicy: 'USE_EXISTING',
    taskQueue: embedded ? `cpu-${id}` : 'cpu',
    args: [run],
    staticSummary: 'human rating',
  });
  const workflow = client.workflow.getHandle<typeof rating>(id);
  const { taskQueue } = await workflow.describe();
  console.error(`Rating run ${run}${shownAt(temporal, id)}`);
  const work = (): Promise<void> => use(workflow).catch((error) => Promise.reject(causeOf(error)));
  if (taskQueue !== 'cpu') return (await import('../../workers/serve.js')).serve(temporal, taskQueue, work, ['cpu']);
  console.error(`It waits unless a worker is running: ${commandLine(['worker', '--queue', 'cpu'])}`);
  return work();
}

/** The index of the study that was asked for, which is drawn if it is new; or else of the newest. */
export async function chooseStudy(
  workflow: WorkflowHandle,
  journal: RatingJournal,
  request?: SampleRequest,
): Promise<number> {
  if (!request) return journal.studies.length - 1;
  const find = (): number => journal.studies.findIndex(({ id }) => id === hashValue(request));
  if (find() < 0) {
    if (journal.studies.length > 0)
      console.error('This is a new sample. The earlier ones keep their links and ratings.');
    await workflow.executeUpdate(drawUpdate, { args: [request] });
    await journal.catchUp();
  }
  return find();
}

/** The seats of the raters named, who are added if they are new; or else of all. A study has at least one. */
export async function chooseRaters(
  workflow: WorkflowHandle,
  journal: RatingJournal,
  study: number,
  named?: string[],
): Promise<Seat[]> {
  const known = journal.studies[study].raters.map(({ name }) => name);
  const names = named ?? (known.length > 0 ? known : ['rater']);
  const find = (name: string): number => findRater(journal.studies[study], name);
  const added = names.filter((name) => find(name) < 0);
  if (added.length > 0) {
    await workflow.executeUpdate(recordUpdate, { args: [{ invite: { study, names: added } }] });
    await journal.catchUp();
  }
  return [...new Set(names.map(find))].map((rater) => [study, rater]);
}
