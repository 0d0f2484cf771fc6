import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { copyPaths, copyRun } from '../../activities/report/copies.js';
import { DamagedFile } from '../../store/errors.js';
import { Store } from '../../store/store.js';
import type { Temporal } from '../../workers/temporal.js';
import type { RunResult } from '../../workflows/run-state.js';
import { readFindings } from './findings.js';

/** A completed run's result, with paths on this machine. What no worker has put here is brought from the store. */
export async function deliver(temporal: Temporal, result: RunResult): Promise<RunResult> {
  if (isAbsolute(result.report) && existsSync(result.report)) return result;
  const store = new Store();
  const findings = await readFindings(temporal, result.run);
  const { writeReport } = await import('../../activities/report/write.js');
  try {
    await copyRun(store, findings);
    await writeReport(store.home, findings, { state: 'completed', curves: [] });
  } catch (error) {
    if (error instanceof DamagedFile) error.message += '; running the recipe again makes it anew';
    throw error;
  }
  return { ...result, ...copyPaths(store.home, findings) };
}
