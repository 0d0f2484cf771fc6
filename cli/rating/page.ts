import { isGrpcServiceError } from '@temporalio/client';
import type { WorkflowHandle } from '@temporalio/client';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Seat } from '../../mt/rating/assignment.js';
import { describeProgress, describeSheet } from '../../mt/rating/progress.js';
import type { RatingJournal } from '../../store/ratings.js';
import type { Store } from '../../store/store.js';
import { interrupted } from '../../workers/signals.js';
import { table } from '../print.js';
import { ratingApp } from './app.js';
import { Desk } from './desk.js';
import { withServer } from './listen.js';
import type { RateOptions } from './options.js';
import { Tokens } from './tokens.js';

const LOOK_EVERY_MS = 2000;
const LOG_EVERY_MS = 30_000;

/** Prints the links of `seats`, and serves every rater of the run until Ctrl-C or the end of the rating. */
export async function servePage(
  workflow: WorkflowHandle,
  store: Store,
  journal: RatingJournal,
  seats: Seat[],
  options: RateOptions,
): Promise<void> {
  const [tokens, desk] = [await Tokens.open(store), new Desk(workflow)];
  await withServer(ratingApp({ store, journal, tokens, save: (marks) => desk.save(marks) }), options, (address) => {
    const stop = interrupted();
    const rows = seats.map(([study, rater]) => {
      const { name, sheet } = journal.studies[study].raters[rater];
      return [name, describeSheet(sheet), `${address}#${tokens.of(journal.studies, [study, rater])}`];
    });
    console.log(table(['Rater', 'Rated', 'Link'], rows));
    console.error('Give each rater their own link. Ctrl-C closes the page; the same command opens it again.');
    return watch(workflow, journal, stop);
  }).finally(() => desk.close());
}

/** Tells of new ratings now and then, until the workflow closes or `stop` resolves. */
async function watch(workflow: WorkflowHandle, journal: RatingJournal, stop: Promise<void>): Promise<void> {
  const stopped = new AbortController();
  void stop.then(() => stopped.abort());
  const pause = (): Promise<boolean> => sleep(LOOK_EVERY_MS, true, { signal: stopped.signal }).catch(() => false);
  let [told, toldAt] = [describeProgress(journal.studies).total, 0];
  while ((await pause()) && (await isOpen(workflow))) {
    const { total } = describeProgress((await journal.catchUp()).studies);
    if (total === told || Date.now() - toldAt < LOG_EVERY_MS) continue;
    console.error(total);
    [told, toldAt] = [total, Date.now()];
  }
}

function isOpen(workflow: WorkflowHandle): Promise<boolean> {
  return workflow.describe().then(
    ({ status }) => ['RUNNING', 'CONTINUED_AS_NEW'].includes(status.name),
    // The rating outlives a server that is being restarted.
    (error: Error) => isGrpcServiceError(error.cause) || Promise.reject(error),
  );
}
