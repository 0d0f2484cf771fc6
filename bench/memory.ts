import { readdirSync, readFileSync } from 'node:fs';

/** The memory of all that a process has started, Temporal's server included; shared pages count once. */
function memoryBelow(pid: number): number {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    const own = (child: string): number =>
      1024 * Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${child}/smaps_rollup`, 'utf8'))?.[1] ?? 0);
    return children.reduce((sum, child) => sum + own(child) + memoryBelow(Number(child)), 0);
  } catch {
    // One of them has just ended; the next sample counts the rest.
    return 0;
  }
}

/** Adds the most memory that this process's descendants took together, sampled four times a second. */
export async function withPeakMemory<Result>(work: Promise<Result>): Promise<Result & { peak: number }> {
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, memoryBelow(process.pid))), 250);
  return { ...(await work.finally(() => clearInterval(sampler))), peak };
}
