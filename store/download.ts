import { createHash, randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { displayAddress } from '../mt/corpus/locations.js';
import type { Location } from '../mt/corpus/locations.js';
import { InputError } from '../mt/errors.js';
import type { Progress } from '../mt/progress.js';
import { transfer } from './transfer.js';
import type { Open } from './transfer.js';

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
