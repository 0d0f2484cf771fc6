import { setTimeout as sleep } from 'node:timers/promises';
import { processesWith } from '../processes.js';
import type { Process } from '../processes.js';
import type { Machine } from './machine.js';
import { endOf } from './observer.js';
import type { Attempt } from './observer.js';
import type { Services } from './services.js';

export interface Target extends Services {
  attempt: Attempt;
  /** The one that runs the attempt. */
  machine: Machine;
  /** The longest that anything is kept down. */
  outageMs: number;
}

interface Kind {
  /** Its number in 50 faults. */
  share: number;
  /** The one activity that it can strike, if not any. */
  only?: string;
  /** Makes the fault and undoes it. Returns the evidence that it hit the attempt; nothing, if that got away. */
  strike(target: Target): Promise<string | undefined>;
}

/** The attempt's failure, if it is the one that the fault should cause. */
async function failure({ client, attempt }: Target, expected: RegExp): Promise<string | undefined> {
  const { failure } = await endOf(client, attempt);
  return failure !== undefined && expected.test(failure) ? failure : undefined;
}

export const KINDS = {
  'worker killed': {
    share: 9,
    async strike(target) {
      await target.machine.end('SIGKILL');
      await target.machine.start();
      return failure(target, /heartbeat timeout/i);
    },
  },
  'trainer killed': {
    share: 7,
    only: 'train',
    async strike(target) {
      const find = (): Process | undefined =>
        processesWith('trainer-process').find(({ parent }) => parent === target.machine.pid);
      // An attempt may first wait for the claim of the one before.
      let trainer = find();
      for (let waits = 0; !trainer && waits < 60; waits++) trainer = await sleep(250).then(find);
      if (!trainer) return undefined;
      process.kill(trainer.pid, 'SIGKILL');
      return failure(target, /SIGKILL/);
    },
  },
  'server killed': {
    share: 8,
    async strike({ client, attempt, outageMs, crashTemporal }) {
      const killed = Date.now();
      await crashTemporal(outageMs / 3);
      const { failure, completed = 0 } = await endOf(client, attempt);
      return failure ?? (completed > killed + outageMs / 3 ? 'completed only after the restart' : undefined);
    },
  },
  'worker frozen': {
    share: 8,
    async strike(target) {
      target.machine.signalAll('SIGSTOP');
      const evidence = await failure(target, /heartbeat timeout/i);
      // It wakes beside the attempt that has replaced its own.
      await sleep(1500);
      target.machine.signalAll('SIGCONT');
      return evidence;
    },
  },
  'S3 down': {
    share: 5,
    async strike(target) {
      await target.s3.kill();
      const outage = sleep(target.outageMs);
      const evidence = await failure(target, /ECONNREFUSED|ECONNRESET|EPIPE|socket hang up|aborted/);
      if (evidence) await outage;
      await target.s3.restart();
      return evidence;
    },
  },
  'disk full': {
    share: 8,
    async strike(target) {
      const free = await target.machine.fillDisk();
      const evidence = await failure(target, /ENOSPC|no space|disk .*full/i);
      await sleep(target.outageMs / 10);
      await free();
      return evidence;
    },
  },
  'download cut short': {
    share: 5,
    only: 'download',
    strike: ({ corpus }) => corpus.cut(),
  },
} satisfies Record<string, Kind>;

export type KindName = keyof typeof KINDS;
