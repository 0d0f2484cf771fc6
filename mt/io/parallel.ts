import { open } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { Progress } from '../progress.js';
import { lineBlocks } from './blocks.js';
import { inputName } from './bytes.js';
import type { Input } from './bytes.js';
import { loadJob } from './parallel-job.js';
import type { Job } from './parallel-job.js';
import { Pool } from './parallel-pool.js';

/** A thread takes a while to start and to warm up, so there is none until the work has taken this long. */
const THREADS_AFTER_MS = 200;
/** A file of this size takes longer than that, whatever the job. */
const LARGE_BYTES = 16 * 1024 * 1024;

/**
 * Writes one result for each line of the input, in order; large inputs use all cores. A stream given as the output is
 * left open. Progress is in bytes.
 */
export async function mapLines(input: Input, output: string | Writable, job: Job, progress?: Progress): Promise<void> {
  if (typeof output !== 'string') return mapToStream(input, output, job, progress);
  const stream = (await open(output, 'w')).createWriteStream();
  await Promise.all([mapToStream(input, stream, job, progress).finally(() => stream.end()), finished(stream)]);
}

async function mapToStream(input: Input, output: Writable, job: Job, progress?: Progress): Promise<void> {
  const map = await loadJob(job, inputName(input));
  const pool = new Pool(job, inputName(input));
  // Each write follows the one before it, and goes out without waiting for more input.
  const writes: Promise<void>[] = [];
  let [size, busy] = [0, 0];
  const report: Progress = (done, total) => {
    size = total ?? done;
    progress?.(done, total);
  };
  try {
    for await (const block of lineBlocks(input, report)) {
      const started = performance.now();
      const result = (busy > THREADS_AFTER_MS || size > LARGE_BYTES ? pool.offer(block) : undefined) ?? map(block);
      busy += performance.now() - started;
      writes.push(writeAfter(writes.at(-1), result, output));
      if (writes.length > pool.backlog) await writes.shift();
    }
  } finally {
    // After a failure too: the lines before it are written, and an earlier line's failure comes first.
    await Promise.resolve(writes.at(-1)).finally(() => pool.stop());
  }
}

function writeAfter(
  previous: Promise<void> | undefined,
  result: Uint8Array | Promise<Uint8Array>,
  output: Writable,
): Promise<void> {
  const written = (async () => {
    await previous;
    const bytes = await result;
    await new Promise<void>((resolve, reject) => output.write(bytes, (error) => (error ? reject(error) : resolve())));
  })();
  // A failure passes down the chain of writes and is thrown once, from its end.
  for (const promise of [result, written]) Promise.resolve(promise).catch(() => {});
  return written;
}
