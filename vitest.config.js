import { defineConfig } from 'vitest/config';
import { temporalProgram } from './dist/infra/temporal.js';
import { tensorflowEnvironment } from './dist/infra/tensorflow.js';

// Both are installed here, once, where the progress can be seen.
await temporalProgram();
const env = await tensorflowEnvironment();
const limits = { testTimeout: 240_000, hookTimeout: 600_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      // Only these load TensorFlow themselves. The others must find it as a user's commands do.
      { test: { name: 'neural', include: ['test/neural/**/*.test.ts'], env, ...limits } },
      { test: { name: 'rest', include: ['test/**/*.test.ts'], exclude: ['test/neural/**'], ...limits } },
    ],
  },
});
