import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Curve } from '../../mt/report/report.js';
import { encodeEvents, EVENTS_FILE } from '../../mt/report/tensorboard.js';
import { moveFile } from '../../store/disk.js';
import type { Store } from '../../store/store.js';

/** Writes a curve for TensorBoard into this machine's home. `workflow` is its training's id: RUN.SYSTEM.SEED. */
export function writeCurve(store: Store, workflow: string, validations: Curve['validations']): Promise<void> {
  const parts = workflow.split('.');
  const model = parts.splice(-2).join('.');
  return store.scratch.use(async (folder) => {
    await writeFile(join(folder, EVENTS_FILE), encodeEvents(validations));
    await moveFile(join(folder, EVENTS_FILE), join(store.home, 'runs', parts.join('.'), model, EVENTS_FILE));
  });
}
