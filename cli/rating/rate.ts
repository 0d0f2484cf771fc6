import { InputError } from '../../mt/errors.js';
import { assignedRows, seatsOf } from '../../mt/rating/assignment.js';
import { describeSample } from '../../mt/rating/progress.js';
import { readSpreadsheet, writeSpreadsheet } from '../../mt/rating/spreadsheet.js';
import { RatingJournal, readRatingSummaries } from '../../store/ratings.js';
import { Store } from '../../store/store.js';
import { withTemporal } from '../../workers/temporal.js';
import { finishSignal } from '../../workflows/rating.js';
import { commandLine } from '../print.js';
import { Desk } from './desk.js';
import type { RateOptions } from './options.js';
import { sampleRequest } from './request.js';
import { describeRatings } from './results.js';
import { chooseRaters, chooseStudy, withRating } from './session.js';

export async function rate(run: string, options: RateOptions): Promise<void> {
  const store = new Store();
  const journal = await new RatingJournal(store, run).catchUp();
  const begun = journal.studies.length > 0;
  if (!begun && (options.import || options.finish))
    throw new InputError(`the rating of run ${run} has not begun; ${commandLine(['rate', run])} begins it`);
  if (options.import) return importSheets(run, journal, options.import);

  await withTemporal(async (temporal) => {
    const asked = [options.test, options.system, options.sentences, options.seed].some((value) => value !== undefined);
    const request = asked || !begun ? await sampleRequest(temporal, store, run, options) : undefined;
    await withRating(temporal, run, async (workflow) => {
      if (options.finish) {
        await workflow.signal(finishSignal);
        await workflow.result();
        return printResults(store, run);
      }
      const study = await chooseStudy(workflow, journal, request);
      const seats = await chooseRaters(workflow, journal, study, options.rater);
      console.error(describeSample(journal.studies[study]).join(': '));
      if (options.export) {
        if (seats.length > 1) throw new InputError('each rater has a sheet of their own; name one with --rater');
        return void process.stdout.write(writeSpreadsheet(assignedRows(journal.studies, seats[0])));
      }
      const { servePage } = await import('./page.js');
      await servePage(workflow, store, journal, seats, options);
      await printResults(store, run);
    });
  });
}

/** Each file is read whole before any of it is saved. Its ids say whose it is. */
function importSheets(run: string, journal: RatingJournal, files: string[]): Promise<void> {
  return withTemporal((temporal) =>
    withRating(temporal, run, async (workflow) => {
      for (const path of files) {
        const { studies } = await journal.catchUp();
        const rows = seatsOf(studies).flatMap((seat) => assignedRows(studies, seat));
        const { marks, summary } = await readSpreadsheet({ name: path, path }, rows);
        await new Desk(workflow).save(marks);
        console.log(summary);
      }
    }),
  );
}

async function printResults(store: Store, run: string): Promise<void> {
  const summaries = await readRatingSummaries(store, run);
  if (summaries.length === 0) return console.error('There are no ratings yet.');
  console.log(summaries.map((summary) => `\n${describeRatings(summary)}`).join('\n'));
  console.error(`\nTo put them in the report: ${commandLine(['report', run])}`);
}
