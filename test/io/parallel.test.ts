import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '../../mt/errors.js';
import { readLines, writeLines } from '../../mt/io/lines.js';
import { mapLines } from '../../mt/io/parallel.js';
import { scratch } from '../support/index.js';

// Modules are named from dist/. This one appends its thread's id to each line.
const job = (options = {}) => ({
  module: '../test/io/thread-mapper',
  options: { ...options, flag: new Int32Array(new SharedArrayBuffer(4)) },
});

async function numberedLines(count: number) {
  const folder = scratch();
  const lines = Array.from({ length: count }, (_, i) => `${i + 1} ${'क'.repeat(300)}`);
  await writeLines(join(folder, 'in'), lines);
  return { lines, input: join(folder, 'in'), output: join(folder, 'out') };
}

const threadsOf = (lines: string[]) => new Set(lines.map((line) => line.split('\t')[1])).size;

test('a small input stays on the calling thread', async () => {
  const { input, output } = await numberedLines(100);
  await mapLines(input, output, job());
  expect(threadsOf(await readLines(output))).toBe(1);
});

test('a large input is shared between threads, and keeps its order', async () => {
  const { lines, input, output } = await numberedLines(20_000);
  const reports: unknown[] = [];
  await mapLines(input, output, job(), (...report) => reports.push(report));
  const mapped = await readLines(output);
  expect(mapped.map((line) => line.split('\t')[0]).join('\n') === lines.join('\n')).toBe(true);
  expect(threadsOf(mapped) > 1).toBe(availableParallelism() > 1);
  expect(reports.at(-1)).toEqual([statSync(input).size, statSync(input).size]);
});

test("a mapper's refusal names the first bad line, whichever thread meets it", async () => {
  const { input, output } = await numberedLines(20_000);
  const error = await mapLines(input, output, job({ refuseFrom: 15_000 })).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toBe(`${input}:15000: refused`);
});

test('a crash in a thread fails the job', async ({ skip }) => {
  skip(availableParallelism() < 2, 'there is only one core');
  const { input, output } = await numberedLines(20_000);
  await expect(mapLines(input, output, job({ crashInThread: true }))).rejects.toThrow('crashed');
});

test('an empty input gives an empty file', async () => {
  const { input, output } = await numberedLines(0);
  writeFileSync(output, 'old');
  await mapLines(input, output, job());
  expect(readFileSync(output, 'utf8')).toBe('');
});
