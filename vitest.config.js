import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { temporalProgram } from './dist/infra/temporal.js';
import { tensorflowEnvironment } from './dist/infra/tensorflow.js';

// Both are installed here, once, where the progress can be seen.
await temporalProgram();
const env = await tensorflowEnvironment();
const limits = { testTimeout: 600_000, hookTimeout: 600_000 };

/** These take minutes, mostly of waiting for timeouts, so they start first and wait beside the others. */
const WAITING = /operations\/(faults|limits)|pipeline\/interruption|product\/manual/;

class WaitingFirst extends BaseSequencer {
  async sort(files) {
    const waits = ({ moduleId }) => Number(WAITING.test(moduleId));
    return (await super.sort(files)).sort((a, b) => waits(b) - waits(a));
  }
}

export default defineConfig({
  test: {
    maxWorkers: 4,
    // The tests' models are too small for a second thread, which would only take a core from another test.
    // Temporal's server, which is written in Go, may as well collect its garbage less often.
    env: { GOGC: '400', TF_NUM_INTRAOP_THREADS: '1', TF_NUM_INTEROP_THREADS: '1' },
    sequence: { sequencer: WaitingFirst },
    projects: [
      // Only these load TensorFlow themselves. The others must find it as a user's commands do.
      { test: { name: 'neural', include: ['test/neural/**/*.test.ts'], env, ...limits } },
      { test: { name: 'rest', include: ['test/**/*.test.ts'], exclude: ['test/neural/**'], ...limits } },
    ],
  },
});
