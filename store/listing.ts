import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { isRemote } from '../mt/corpus/locations.js';
import { matchNames, parsePattern } from '../mt/corpus/patterns.js';
import type { Match, Pattern } from '../mt/corpus/patterns.js';
import { InputError } from '../mt/errors.js';

/** The files that a pattern matches now, on S3 or relative to `folder`. Empty ones are markers, or not yet written. */
export async function listMatches(address: string, folder: string): Promise<Match[]> {
  const pattern = parsePattern(address);
  return matchNames(pattern, await (isRemote(address) ? namesOnS3(pattern) : namesOnDisk(pattern, folder)));
}

async function namesOnDisk({ base, glob }: Pattern, folder: string): Promise<string[]> {
  const cwd = resolve(folder, base);
  const names = await (await import('tinyglobby')).glob(glob, { cwd, expandDirectories: false });
  const sizes = await Promise.all(names.map(async (name) => (await stat(resolve(cwd, name))).size));
  return names.filter((_, i) => sizes[i] > 0);
}

async function namesOnS3({ base, glob }: Pattern): Promise<string[]> {
  const { paginateListObjectsV2 } = await import('@aws-sdk/client-s3');
  const { isRefusal, parseS3Address, s3Client } = await import('./s3.js');
  const { bucket, key } = parseS3Address(base);
  if (!/^[\w.-]+$/.test(bucket)) throw new InputError('expected s3://bucket/prefix');
  const request = { Bucket: bucket, Prefix: key, Delimiter: /\/|\*\*/.test(glob) ? undefined : '/' };
  const names: string[] = [];
  try {
    for await (const { Contents = [] } of paginateListObjectsV2({ client: s3Client() }, request)) {
      for (const { Key = '', Size } of Contents) if (Size) names.push(Key.slice(key.length));
    }
  } catch (error) {
    const { name, message, code = name } = error as NodeJS.ErrnoException;
    throw new (isRefusal(error) ? InputError : Error)(`cannot list ${base}: ${code}: ${message}`);
  }
  return names;
}
