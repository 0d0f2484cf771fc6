import { Worker } from 'node:worker_threads';
import { InputError } from '../errors.js';
import type { Block } from './blocks.js';
import { compiledPath } from './compiled.js';
import { usableCores } from './cores.js';
import { isInputError } from './parallel-job.js';
import type { Job } from './parallel-job.js';

/** Enough to keep a thread busy while the calling thread maps a block of its own. */
const BLOCKS_PER_THREAD = 4;

class Thread {
  private readonly worker: Worker;
  private readonly waiting: { resolve(result: Uint8Array): void; reject(error: Error): void }[] = [];
  private ready = false;

  constructor(job: Job, name: string) {
    this.worker = new Worker(compiledPath('mt/io/parallel-thread'), { workerData: { job, name } });
    this.worker.on('message', (message: Uint8Array | 'ready') => {
      if (message === 'ready') this.ready = true;
      else this.waiting.shift()?.resolve(message);
    });
    this.worker.on('error', (error: Error) => {
      this.ready = false;
      const failure = isInputError(error) ? new InputError(error.message) : error;
      for (const { reject } of this.waiting.splice(0)) reject(failure);
    });
  }

  get free(): boolean {
    return this.ready && this.waiting.length < BLOCKS_PER_THREAD;
  }

  map(block: Block): Promise<Uint8Array> {
    this.worker.postMessage(block);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  stop(): Promise<number> {
    return this.worker.terminate();
  }
}

/** Threads that help the calling thread. They start one by one, while there is more work than they can take. */
export class Pool {
  private readonly threads: Thread[] = [];
  private readonly size = usableCores() - 1;

  constructor(
    private readonly job: Job,
    private readonly name: string,
  ) {}

  /** How many results may wait for an earlier one before reading should pause. */
  get backlog(): number {
    return 4 * BLOCKS_PER_THREAD * (this.threads.length + 1);
  }

  /** Hands a block to a free thread; where there is none, the caller maps it. */
  offer(block: Block): Promise<Uint8Array> | undefined {
    const thread = this.threads.find(({ free }) => free);
    if (!thread && this.threads.length < this.size) this.threads.push(new Thread(this.job, this.name));
    return thread?.map(block);
  }

  async stop(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.stop()));
  }
}
