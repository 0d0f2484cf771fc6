import { spawn, spawnSync } from 'node:child_process';
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { dubhashi } from '../support.js';

const DISK_BYTES = 24 * 2 ** 20;

/** Mounts a small file system in memory, and says whether this user may. */
function mountSmallDisk(folder: string): boolean {
  mkdirSync(folder, { recursive: true });
  return spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${DISK_BYTES}`, 'tmpfs', folder]).status === 0;
}

function unmount(folder: string): void {
  spawnSync('umount', ['--lazy', folder]);
}

/** Tries that in an empty folder. */
export function canFillDisk(folder: string): boolean {
  const mounted = mountSmallDisk(folder);
  if (mounted) unmount(folder);
  return mounted;
}

/** One worker of both queues, with a home that nothing else sees. */
export class Machine {
  private child?: ChildProcessWithoutNullStreams;
  private ended: Promise<unknown[]> = Promise.resolve([]);

  constructor(
    private readonly home: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {
    mountSmallDisk(home);
  }

  get pid(): number | undefined {
    return this.child?.exitCode === null && this.child.signalCode === null ? this.child.pid : undefined;
  }

  async start(): Promise<void> {
    const [program, ...args] = dubhashi('worker', '--stages', '1');
    // In a process group of its own, which can be frozen as a whole.
    const child = spawn(program, args, { env: { ...this.env, DUBHASHI_HOME: this.home }, detached: true });
    [this.child, this.ended] = [child, once(child, 'exit')];
    const serving = new Promise((resolve) =>
      child.stderr.on('data', (text) => {
        appendFileSync(`${this.home}.log`, text);
        if (text.includes('Serving')) resolve(true);
      }),
    );
    if ((await Promise.race([serving, this.ended])) !== true) throw new Error(`see ${this.home}.log: no worker`);
  }

  /** Signals the worker alone, since its subprocesses have to end by themselves. Returns its exit status. */
  async end(signal: NodeJS.Signals): Promise<unknown> {
    this.child?.kill(signal);
    return (await this.ended)[0];
  }

  /** Signals the worker and its subprocesses. */
  signalAll(signal: NodeJS.Signals): void {
    if (this.pid) process.kill(-this.pid, signal);
  }

  /** Returns what frees the space again. */
  async fillDisk(): Promise<() => Promise<void>> {
    const ballast = join(this.home, 'ballast');
    await writeFile(ballast, Buffer.alloc(DISK_BYTES)).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOSPC') throw error;
    });
    return () => rm(ballast);
  }

  remove(): void {
    this.signalAll('SIGKILL');
    unmount(this.home);
  }
}
