import { expect } from 'vitest';
import { patiently } from '../pipeline/project.js';
import type { project } from '../pipeline/project.js';

/** Resolves once the worker serves. It is killed when the test ends. */
export async function startWorker(user: ReturnType<typeof project>, env: object, ...flags: string[]) {
  const worker = user.startWith(env, 'worker', ...flags);
  await expect.poll(() => worker.output.stderr, patiently).toMatch(/Serving|dubhashi:/);
  expect(worker.output.stderr).toContain('Serving');
  return worker;
}
