import { ApplicationFailure, CancellationScope, rootCause, TemporalFailure } from '@temporalio/workflow';
import type { Pipeline } from './pipeline.js';

const MOST_REBUILDS = 5;

function isDamage(error: unknown): boolean {
  if (error instanceof ApplicationFailure && error.type === 'DamagedFile') return true;
  return error instanceof TemporalFailure && isDamage(error.cause);
}

/**
 * Goes through `work` again if a file is found damaged after its stage has ended. That stage then runs anew, and the
 * others come from the store. A file that no stage can make, such as a user's corpus, fails twice, which ends it.
 */
export async function rebuilding<T>(pipeline: Pipeline, work: () => Promise<T>): Promise<T> {
  for (const causes: unknown[] = []; ;) {
    const scope = new CancellationScope();
    try {
      return await scope.run(work);
    } catch (error) {
      if (!isDamage(error) || causes.includes(rootCause(error)) || causes.length === MOST_REBUILDS) throw error;
      causes.push(rootCause(error));
      scope.cancel();
      await pipeline.forget();
    }
  }
}
