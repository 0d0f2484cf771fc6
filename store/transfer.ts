// Bringing a file from a server, in as many parts as it takes.
import { createWriteStream } from 'node:fs';
import { stat, writeFile } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../mt/errors.js';
import type { Progress } from '../mt/progress.js';

/** What is already on disk, and the version of the file that it is the start of. */
export interface Resume {
  offset: number;
  version?: string;
}

/** A reply that carries the file from `offset` on. */
export interface Reply {
  body: Readable;
  offset: number;
  /** The size of the whole file. */
  total?: number;
  /** The ETag or date that a later request must match to resume. */
  version?: string;
}

export type Open = (resume?: Resume) => Promise<Reply>;

/** Attempts in a row that may bring nothing new. */
const ATTEMPTS = 5;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 60_000;

export async function transfer(open: Open, path: string, progress?: Progress, signal?: AbortSignal): Promise<void> {
  await writeFile(path, '');
  let last: Reply | undefined;
  let [size, furthest, failures] = [0, 0, 0];
  for (;;) {
    try {
      const { version, total = 0 } = last ?? {};
      const reply = await open(size > 0 && size < total ? { offset: size, version } : undefined);
      if (reply.offset > 0 && (reply.offset !== size || reply.total !== total)) {
        last = undefined;
        reply.body.on('error', () => {}).destroy();
        throw new Error('the server sent a part that does not continue the file');
      }
      last = reply;
      await save(reply, path, progress);
      return;
    } catch (error) {
      if (error instanceof InputError) throw error;
      ({ size } = await stat(path));
      failures = size > furthest ? 1 : failures + 1;
      furthest = Math.max(furthest, size);
      if (failures === ATTEMPTS) throw error;
      const { retryAfterMs = FIRST_WAIT_MS * 2 ** (failures - 1) } = error as { retryAfterMs?: number };
      await sleep(Math.min(retryAfterMs, LONGEST_WAIT_MS), undefined, { signal });
    }
  }
}

async function save({ body, offset, total }: Reply, path: string, progress?: Progress): Promise<void> {
  let done = offset;
  const written = pipeline(body, createWriteStream(path, { flags: offset > 0 ? 'a' : 'w' }));
  body.on('data', (chunk: Buffer) => {
    done += chunk.length;
    progress?.(done, total);
  });
  await written;
  if (done !== (total ?? done)) throw new Error(`cut short at ${done} of ${total} bytes`);
}
