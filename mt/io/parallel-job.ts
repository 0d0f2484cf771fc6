import { pathToFileURL } from 'node:url';
import { InputError } from '../errors.js';
import { blockLines } from './blocks.js';
import type { Block } from './blocks.js';
import { compiledPath } from './compiled.js';

/** A module that each thread loads for itself, and the options that it is given, which must be plain data. */
export interface Job {
  module: string;
  options: unknown;
}

/** From whole lines to whole lines, in UTF-8. The result must be a buffer of its own, since it changes threads. */
export type BlockMapper = (bytes: Buffer) => Uint8Array<ArrayBuffer>;

type Awaitable<T> = T | Promise<T>;

/** A job's module maps strings, or else bytes where decoding would cost more than the job itself. */
type JobModule =
  | { createMapper(options: unknown): Awaitable<(line: string) => string> }
  | { createBlockMapper(options: unknown): Awaitable<BlockMapper> };

/** Starts a job on this thread. An `InputError` from a line's mapper gets the file's name and the line's number. */
export async function loadJob(job: Job, name: string): Promise<(block: Block) => Uint8Array<ArrayBuffer>> {
  const module: JobModule = await import(pathToFileURL(compiledPath(job.module)).href);
  if ('createBlockMapper' in module) {
    const map = await module.createBlockMapper(job.options);
    return (block) => map(block.bytes);
  }
  const map = await module.createMapper(job.options);
  const encoder = new TextEncoder();
  return (block) => {
    const lines = blockLines(block.bytes).map((line, i) => {
      try {
        return map(line);
      } catch (error) {
        throw isInputError(error) ? InputError.at(name, block.line + i, error.message) : error;
      }
    });
    return encoder.encode(lines.join('\n') + '\n');
  };
}

/** Goes by name, since an error loses its class between threads. */
export function isInputError(error: unknown): error is Error {
  return (error as Error | undefined)?.name === 'InputError';
}
