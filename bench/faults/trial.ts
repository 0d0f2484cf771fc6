import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { syntheticTreebank } from '../../mt/corpus/synthetic/index.js';
import type { RunResult } from '../../workflows/run-state.js';
import { processesWith } from '../processes.js';
import { dubhashi } from '../support.js';
import { outcomeOf, strays } from './checks.js';
import { Machine } from './machine.js';
import { attemptsIn } from './observer.js';
import type { Attempt } from './observer.js';
import { faultRecipe } from './recipe.js';
import type { Services } from './services.js';
import { StepLog } from './step-log.js';
import type { Entry } from './step-log.js';

const LOOK_EVERY_MS = 40;
const RUN_LIMIT_MS = 40 * 60_000;
/** A woken worker learns only from its next heartbeat that its subprocess is no longer wanted. */
const SETTLE_MS = 20_000;

export interface Trial {
  run: string;
  outcome: object[];
  steps: Entry[];
  strays: string[];
}

/** Is shown each attempt that is under way, with the last update's number; says whether it took time over it. */
export type Disturber = (attempt: Attempt, machine: Machine, step: number) => Promise<boolean>;

/** One `dubhashi run` of the recipe, on an empty store and two new workers. */
export async function runTrial(services: Services, folder: string, disturb?: Disturber): Promise<Trial> {
  const name = basename(folder);
  mkdirSync(folder);
  const stepLog = new StepLog(join(folder, 'steps.log'));
  writeFileSync(join(folder, 'recipe.yaml'), JSON.stringify(faultRecipe(name, services.corpusOrigin)));
  writeFileSync(join(folder, 'treebank.conllu'), syntheticTreebank('dev'));
  const env = { ...services.env, DUBHASHI_STORE: `s3://${services.s3.bucket}/${name}` };
  const machines = ['a', 'b'].map((letter) => new Machine(join(folder, letter), { ...env, ...stepLog.env }));
  const stop = new AbortController();
  try {
    await Promise.all(machines.map((machine) => machine.start()));
    const [program, ...args] = dubhashi('run', 'recipe.yaml', '--json');
    const options = {
      cwd: folder,
      env: { ...env, DUBHASHI_HOME: join(folder, 'user') },
      timeout: RUN_LIMIT_MS,
      signal: stop.signal,
    };
    const command = promisify(execFile)(program, args, options);
    let [run, ended] = ['', false];
    command.child.stderr?.on('data', (text) => (run ||= /Run (\S+)/.exec(text)?.[1] ?? ''));
    command.catch(Boolean).finally(() => (ended = true));
    for (; disturb && !ended; await sleep(LOOK_EVERY_MS)) {
      for (const attempt of run ? await attemptsIn(services.client, run) : []) {
        const machine = machines.find(({ pid }) => pid === attempt.workerPid);
        if (machine && (await disturb(attempt, machine, stepLog.read().at(-1)?.step ?? 0))) break;
      }
    }
    const result: RunResult = JSON.parse((await command).stdout);
    return {
      run: result.run,
      outcome: outcomeOf(result),
      steps: stepLog.read(),
      strays: await windDown(machines, stepLog.env.STEP_LOG),
    };
  } finally {
    stop.abort();
    for (const machine of machines) machine.remove();
  }
}

/** Looks for stray processes beside the idle workers, and again after these have been asked to end. */
async function windDown(machines: Machine[], mark: string): Promise<string[]> {
  const look = (): string[] =>
    strays(
      processesWith(mark),
      machines.map(({ pid }) => pid),
    );
  for (const started = Date.now(); look().length > 0 && Date.now() - started < SETTLE_MS;) await sleep(200);
  const found = look();
  const codes = await Promise.all(machines.map((machine) => machine.end('SIGTERM')));
  if (codes.some((code) => code !== 0)) throw new Error(`the workers ended with ${codes.join(' and ')}`);
  return [...found, ...look()];
}
