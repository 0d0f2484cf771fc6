import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm, stat, writeFile } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { displayAddress } from '../mt/corpus/locations.js';
import type { Location } from '../mt/corpus/locations.js';
import { InputError } from '../mt/errors.js';
import type { Progress } from '../mt/progress.js';

/** What is already on disk, and the version of the file that it is the start of. */
export interface Resume {
  offset: number;
  version?: string;
}

/** A reply that carries the file from `offset` on. */
export interface Transfer {
  body: Readable;
  offset: number;
  /** The size of the whole file. */
  total?: number;
  /** The ETag or date that a later request must match to resume. */
  version?: string;
}

type Open = (resume?: Resume) => Promise<Transfer>;

/** Attempts in a row that may bring nothing new. */
const ATTEMPTS = 5;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 60_000;

/**
 * Downloads an http(s) or s3 address. `destination` appears whole and verified, or not at all.
 * Throws InputError for what no retry mends.
 */
export async function download(
  location: Location,
  destination: string,
  progress?: Progress,
  signal?: AbortSignal,
): Promise<{ sha256: string; bytes: number }> {
  const partial = `${destination}.${randomUUID()}.part`;
  return withServer(location.address, signal, async (open) => {
    await transfer(open, partial, progress, signal);
    const result = await verify(location, partial);
    await rename(partial, destination);
    return result;
  }).finally(() => rm(partial, { force: true }));
}

/** What changes when the file at an address does; nothing, if its server gives neither an ETag nor a date. */
export function remoteVersion(address: string, signal?: AbortSignal): Promise<string | undefined> {
  return withServer(address, signal, async (open) => {
    // A signed address allows GET alone, so this is not a HEAD request.
    const { body, version, total } = await open();
    body.on('error', () => {}).destroy();
    return version && `${version} ${total}`;
  });
}

/** A failure names the address, without its secrets. */
async function withServer<T>(
  address: string,
  signal: AbortSignal | undefined,
  use: (open: Open) => Promise<T>,
): Promise<T> {
  const name = displayAddress(address);
  if (!URL.canParse(address)) throw new InputError(`${name.replace(/\/\/.*@/, '//')}: not a valid address`);
  const open = /^s3:/i.test(address)
    ? (await import('./download-s3.js')).openS3
    : (await import('./download-http.js')).openHttp;
  try {
    return await use((resume) => open(address, resume, signal));
  } catch (error) {
    signal?.throwIfAborted();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new (error instanceof InputError ? InputError : Error)(`${name}: ${message || code}`);
  }
}

async function transfer(open: Open, path: string, progress?: Progress, signal?: AbortSignal): Promise<void> {
  await writeFile(path, '');
  let last: Transfer | undefined;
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

async function save({ body, offset, total }: Transfer, path: string, progress?: Progress): Promise<void> {
  let done = offset;
  const written = pipeline(body, createWriteStream(path, { flags: offset > 0 ? 'a' : 'w' }));
  body.on('data', (chunk: Buffer) => {
    done += chunk.length;
    progress?.(done, total);
  });
  await written;
  if (done !== (total ?? done)) throw new Error(`cut short at ${done} of ${total} bytes`);
}

async function verify(location: Location, path: string): Promise<{ sha256: string; bytes: number }> {
  const hashes = { sha256: createHash('sha256'), md5: location.md5 ? createHash('md5') : undefined };
  let bytes = 0;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    if (bytes === 0 && isWebPage(chunk)) throw new InputError('the server sent a web page, not the file');
    hashes.sha256.update(chunk);
    hashes.md5?.update(chunk);
    bytes += chunk.length;
  }
  if (bytes === 0) throw new InputError('the server sent an empty file');
  const found = { sha256: hashes.sha256.digest('hex'), md5: hashes.md5?.digest('hex') };
  for (const kind of ['sha256', 'md5'] as const) {
    const expected = location[kind]?.toLowerCase();
    if (expected && expected !== found[kind]) {
      throw new InputError(`the checksum is wrong: expected ${kind} ${expected}, got ${found[kind]}`);
    }
  }
  return { sha256: found.sha256, bytes };
}

/** Judged by content: servers give corpora the type text/html, and error pages other types. */
function isWebPage(start: Buffer): boolean {
  return /^\s*(<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(!doctype html|html|head|body)[\s>]/i.test(
    start.toString('utf8', 0, 1024),
  );
}
