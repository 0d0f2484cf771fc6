import { InputError } from '../errors.js';
import { inputName, lineBatches } from '../io/lines.js';
import type { Input } from '../io/lines.js';
import { isBlank } from './pair.js';

interface LineStream {
  name: string;
  batches: AsyncGenerator<string[]>;
}

/** Reads files in step, yielding the same run of lines from each. Unequal lengths are an error. */
export async function* inStep(streams: LineStream[]): AsyncGenerator<string[][]> {
  const waiting: string[][] = streams.map(() => []);
  let count = 0;
  try {
    for (;;) {
      for (const [i, { batches }] of streams.entries()) {
        while (waiting[i].length === 0) {
          const next = await batches.next();
          if (next.done) break;
          waiting[i] = next.value;
        }
      }
      const size = Math.min(...waiting.map((lines) => lines.length));
      if (size === 0) break;
      count += size;
      yield waiting.map((lines) => lines.splice(0, size));
    }
    await refuseLeftovers(streams, waiting, count);
  } finally {
    await Promise.all(streams.map(({ batches }) => batches.return(undefined)));
  }
}

/** Reads those of the files that are given, in step. */
export function readInStep(...inputs: (Input | undefined)[]): AsyncGenerator<string[][]> {
  const given = inputs.filter((input) => input !== undefined);
  return inStep(given.map((input) => ({ name: inputName(input), batches: lineBatches(input) })));
}

/** Blank lines after the end, which editors leave, misalign nothing. */
async function refuseLeftovers(streams: LineStream[], waiting: string[][], count: number): Promise<void> {
  const lengths: string[] = [];
  let blank = waiting.flat().every(isBlank);
  for (const [i, { name, batches }] of streams.entries()) {
    let length = count + waiting[i].length;
    for await (const lines of batches) {
      length += lines.length;
      blank &&= lines.every(isBlank);
    }
    lengths.push(`${name} has ${length}`);
  }
  if (!blank) throw new InputError(`aligned files must have the same number of lines, but ${lengths.join(' and ')}`);
}
