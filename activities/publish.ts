import { DamagedFile } from '../store/errors.js';
import type { Store } from '../store/store.js';
import type { Findings, RunResult } from '../workflows/run-state.js';
import { withHeartbeat } from './heartbeat.js';
import { recordOrigins } from './origins.js';
import { copyPaths, copyRun, filesOf } from './report/copies.js';
import { Subprocess } from './subprocess.js';

/**
 * Compares a run's systems. A folder store is the user's home, so the copies and the report are made there. With S3,
 * nobody would see them on a worker: the paths are then relative to a home, and commands make them in their own.
 */
export function publishActivity(store: Store) {
  return (findings: Findings): Promise<RunResult> =>
    withHeartbeat('report', async (_pulse, signal) => {
      const { run, synthetic, stages } = findings;
      if (!store.remote) await copyRun(store, findings);
      else if (!(await store.holds(filesOf(findings))))
        throw new DamagedFile(`some files of run ${run} are missing or damaged in ${store.address}`);
      await recordOrigins(store, findings);

      const writer = new Subprocess<typeof import('./report/write.js')>('activities/report/write');
      signal.addEventListener('abort', () => void writer.stop());
      try {
        signal.throwIfAborted();
        if (!store.remote) await writer.call('writeReport', [store.home, findings, { state: 'completed', curves: [] }]);
        const results = await writer.call('resultsOf', [store.home, findings]);
        const { report, systems } = copyPaths(store.remote ? '' : store.home, findings);
        return { run, report, synthetic, stages, systems, results };
      } finally {
        await writer.stop();
      }
    });
}
