import { spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compiledPath } from '../../mt/io/compiled.js';
import { readLines } from '../../mt/io/lines.js';
import { withTemporal } from '../../workers/temporal.js';
import type { RunResult, StageName } from '../../workflows/run-state.js';
import { historiesOf } from '../histories.js';
import { dubhashi, timeCommand } from '../support.js';
import type { Answer } from './stage-hook.js';
import { turnsOf } from './turns.js';
import type { Turn } from './turns.js';

/** Some stages of a recipe's run, by their labels, such as `clean train`. */
export interface Stages {
  recipe: object;
  until: StageName;
  labels: string[];
}

interface FinishedRun {
  file: string;
  result: RunResult;
  turns: Turn[];
}

/** Runs recipes on a worker that takes one stage at a time, so that each has the machine as a command has. */
export class Pipeline {
  private readonly runs = new Map<string, FinishedRun>();
  private readonly log: string;
  private worker?: { child: ChildProcess; ended: Promise<unknown> };

  constructor(private readonly folder: string) {
    this.log = join(folder, 'stages.jsonl');
  }

  /** Runs a recipe, unless it has been run. */
  async run(recipe: object, until: StageName = 'evaluate'): Promise<FinishedRun> {
    const key = JSON.stringify([recipe, until]);
    const run = this.runs.get(key) ?? (await this.runAnew(recipe, until));
    this.runs.set(key, run);
    return run;
  }

  /** The seconds that the stages' processes took, and those that Temporal and the store added. */
  async time({ recipe, until, labels }: Stages): Promise<{ work: number; added: number }> {
    const { turns } = await this.run(recipe, until);
    const answers = (await readLines(this.log)).map((line): Answer => JSON.parse(line));
    let [work, whole] = [0, 0];
    for (const label of labels) {
      // This run finds in the cache what an earlier one has done.
      const call = turns.find((turn) => turn.label === label)?.call;
      const first = [...this.runs.values()].flatMap((run) => run.turns).find((turn) => turn.call === call);
      const answer = first && answers.find(({ at }) => at > first.start && at <= first.end);
      if (!answer) throw new Error(`No process did the stage "${label}".`);
      work += answer.seconds;
      whole += (first.end - first.start) / 1000;
    }
    return { work, added: whole - work };
  }

  /** Ends the worker, and with it the server. The next new run starts them again. */
  async stop(): Promise<void> {
    this.worker?.child.kill();
    await this.worker?.ended;
    this.worker = undefined;
  }

  private async runAnew(recipe: object, until: StageName): Promise<FinishedRun> {
    if (!this.worker) await this.startWorker();
    const [file, stdout] = [`recipe-${this.runs.size}.yaml`, 'result.json'].map((name) => join(this.folder, name));
    await writeFile(file, JSON.stringify(recipe));
    await timeCommand(dubhashi('run', file, '--until', until, '--json'), { stdout });
    const result: RunResult = JSON.parse(await readFile(stdout, 'utf8'));
    return { file, result, turns: turnsOf(await withTemporal(({ client }) => historiesOf(client, result.run))) };
  }

  private startWorker(): Promise<void> {
    const [program, ...args] = dubhashi('worker', '--stages', '1');
    const hook = pathToFileURL(compiledPath('bench/table/stage-hook'));
    const env = { ...process.env, STAGE_LOG: this.log, NODE_OPTIONS: `--import ${hook}` };
    const child = spawn(program, args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
    const ended = once(child, 'close');
    this.worker = { child, ended };
    return new Promise((resolve, reject) => {
      let said = '';
      child.stderr.on('data', (text) => (said += text).includes('Serving') && resolve());
      ended.then(() => reject(new Error(`The worker ended:\n${said}`)), reject);
    });
  }
}
