// A peer that has one thread is given every core, as a careful user would.
import { usableCores } from '../../mt/io/cores.js';
import { readLines, writeLines } from '../../mt/io/lines.js';
import { timeCommand } from '../support.js';
import type { CommandLine, Timing } from '../support.js';

/** Of commands that were started together. Memory is that of the largest, as in every other figure. */
export async function timeTogether(started: Promise<Timing>[]): Promise<Timing> {
  const timings = await Promise.all(started);
  const most = (key: 'seconds' | 'peakBytes'): number => Math.max(...timings.map((timing) => timing[key]));
  return { ...timings[0], seconds: most('seconds'), peakBytes: most('peakBytes') };
}

/** Deals a file's lines out among the cores, and returns what times one process on each share. */
export async function inShares(command: CommandLine, file: string): Promise<() => Promise<Timing>> {
  const lines = await readLines(file);
  const shares = Array.from({ length: usableCores() }, (_, core) => `${file}.${core}`);
  for (const [core, share] of shares.entries()) {
    await writeLines(
      share,
      lines.filter((_, i) => i % shares.length === core),
    );
  }
  return () => timeTogether(shares.map((stdin) => timeCommand(command, { stdin, stdout: `${stdin}.out` })));
}
