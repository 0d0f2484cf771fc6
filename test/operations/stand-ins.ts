// The real workflows and workers' roles on a real server, with activities that answer at once.
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import type { WorkerOptions } from '@temporalio/worker';
import { onTestFinished } from 'vitest';
import { hashValue } from '../../store/hash.js';
import { project } from '../pipeline/project.js';

Runtime.install({ logger: new DefaultLogger('ERROR'), shutdownSignals: [] });

export async function standInServer() {
  const user = project({});
  const client = await user.client();
  const { address } = (client.connection as unknown as { options: { address: string } }).options;
  /** Returns what stops the workers. */
  async function serve(roles: WorkerOptions[]) {
    const connection = await NativeConnection.connect({ address });
    onTestFinished(() => connection.close());
    const workers = await Promise.all(roles.map((role) => Worker.create({ ...role, connection })));
    const running = Promise.all(workers.map((worker) => worker.run()));
    async function stop() {
      for (const worker of workers) if (worker.getState() === 'RUNNING') worker.shutdown();
      await running;
    }
    onTestFinished(stop);
    return stop;
  }
  return { client, serve };
}

/** An artifact with these files, which differs for each `seed`. */
export const artifact = (seed: unknown, ...names: string[]) =>
  Object.fromEntries(names.map((name) => [name, hashValue([seed, name])]));

/** Figures have all their digits, as real ones do, and keep improving. */
export const turn = (step: number, totalSteps: number) => ({
  validation: {
    step,
    loss: Math.PI / step,
    perplexity: (100 * Math.E) / step,
    bleu: Math.log(step + 1),
    seconds: step * Math.SQRT2,
  },
  totalSteps,
});

export const trained = (job: object) => ({
  files: artifact(job, 'weights.safetensors', 'validations.json'),
  result: {
    summary: '100,000 steps; best at step 95,000: loss 2.345, perplexity 12.34, BLEU 23.45',
    seconds: Math.PI,
    tokensPerSecond: Math.E,
  },
  cached: false,
  seconds: Math.PI,
});
