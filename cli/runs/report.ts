import { pathToFileURL } from 'node:url';
import open from 'open';
import { compareRun } from '../../activities/report/comparisons.js';
import { copyRun } from '../../activities/report/copies.js';
import { writeReport } from '../../activities/report/write.js';
import { latestRun } from '../../api/runs/inspect.js';
import { InputError } from '../../mt/errors.js';
import { SYNTHETIC_NOTE } from '../../mt/format.js';
import { TABLE_FORMATS } from '../../mt/report/tables.js';
import { Store } from '../../store/store.js';
import { withTemporal } from '../../workers/temporal.js';
import type { Temporal } from '../../workers/temporal.js';
import { runFindings, runStanding } from '../../api/runs/findings.js';

export interface ReportOptions {
  table?: keyof typeof TABLE_FORMATS;
  open: boolean;
}

export async function report(given: string | undefined, options: ReportOptions): Promise<void> {
  const path = await withTemporal(async (temporal) => {
    const id = given ?? (await latestRun(temporal));
    return options.table ? printTable(temporal, id, options.table) : update(temporal, id);
  });
  if (!path) return;
  console.log(path);
  if (!options.open || !process.stdout.isTTY || !process.stdin.isTTY) return;
  // The path is enough on a machine with no browser.
  (await open(pathToFileURL(path).href)).on('error', () => {});
}

async function update(temporal: Temporal, id: string): Promise<string> {
  const store = new Store();
  const standing = await runStanding(temporal, id);
  const findings = await runFindings(temporal, store, id);
  if (store.remote && standing.state === 'completed') await copyRun(store, findings);
  const { report } = await writeReport(store.home, findings, standing);
  // A run that ended meanwhile must not be left with a page from before its end.
  const ended = standing.state === 'running' && (await runStanding(temporal, id)).state !== 'running';
  return ended ? update(temporal, id) : report;
}

async function printTable(temporal: Temporal, id: string, format: keyof typeof TABLE_FORMATS): Promise<void> {
  const store = new Store();
  const { state } = await runStanding(temporal, id);
  const findings = await runFindings(temporal, store, id);
  const results = (await compareRun(store, findings)).map((comparison) => comparison.results);
  if (results.length === 0) throw new InputError(`run ${id} (${state}) has scored no system, so it has no table`);
  if (state !== 'completed') console.error(`This run has not finished (${state}); these are its scores so far.`);
  if (findings.synthetic) console.error(SYNTHETIC_NOTE);
  process.stdout.write(TABLE_FORMATS[format].write(results));
}
