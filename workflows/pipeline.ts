import { executeChild, scheduleActivity, workflowInfo } from '@temporalio/workflow';
import type { Workflow } from '@temporalio/workflow';
import type { CpuStages, GpuStages } from '../activities/index.js';
import type { StageOutput } from '../activities/stage.js';
import { plainMarkdown } from '../mt/format.js';
import { ACTIVITY_OPTIONS, queueOf } from './queues.js';
import { reaches } from './run-state.js';
import type { FinishedStage, StageName } from './run-state.js';
import { ShownList } from './shown-list.js';
import { training } from './training.js';
import type { Trained, TrainingJob } from './training.js';
import { tuning } from './tuning.js';
import type { Tuned, TuningJob } from './tuning.js';

type Stages = CpuStages & GpuStages;
type Call<Name extends keyof Stages> = Omit<Parameters<Stages[Name]>[0], 'label'>;
type Output = StageOutput<{ summary: string }>;

/** An activity's summary is fixed before it runs, so it says what the stage is for; the memo says what came of it. */
const PURPOSES: Record<keyof Stages, string> = {
  download: 'fetch and verify',
  import: 'read the corpus',
  split: 'hold out of the training data',
  clean: 'drop faulty and repeated pairs',
  filter: 'tokenise, and filter by length',
  stats: 'count tokens and vocabulary',
  analyser: 'learn from the treebank',
  annotate: 'predict lemma, part of speech and morphology',
  align: 'link words, both ways',
  preorderer: "learn the target language's word order",
  preorder: "put the source into the target's order",
  bpe: 'learn the merges',
  encode: 'turn words into ids',
  extract: 'phrase table and reordering model',
  lm: 'language model',
  translate: 'beam search',
  decode: 'stack decoding',
  evaluate: 'BLEU, chrF and TER',
};

function describeStage({ name, subject, summary, cached, seconds }: FinishedStage): string {
  return `**${name}** ${plainMarkdown(subject)}: ${plainMarkdown(summary)} (${cached ? 'cached' : `${seconds} s`})`;
}

/** Runs the stages of one experiment, each distinct one once, and shows them as they finish. */
export class Pipeline {
  private readonly shown = new ShownList('stage', describeStage);
  readonly finished = this.shown.items;
  private readonly started = new Map<string, Promise<Output>>();
  private readonly told = new Set<string>();

  constructor(private readonly until?: StageName) {}

  reaches(name: StageName): boolean {
    return reaches(this.until, name);
  }

  run<Name extends keyof Stages>(name: Name, subject: string, call: Call<Name>): ReturnType<Stages[Name]> {
    const taskQueue = queueOf(name === 'translate' ? 'gpu' : 'cpu', workflowInfo().taskQueue);
    // Users know one stage for translating, whichever engine does it.
    const stage = name === 'decode' ? 'translate' : (name as StageName);
    const label = `${stage} ${subject}`;
    const options = {
      ...ACTIVITY_OPTIONS,
      taskQueue,
      summary: plainMarkdown(`${subject.slice(-80)}: ${PURPOSES[name]}`),
    };
    const start = (): Promise<Output> => scheduleActivity(name, [{ label, ...call }], options);
    return this.once({ name: stage, subject }, call, start) as ReturnType<Stages[Name]>;
  }

  train(subject: string, id: string, job: Omit<TrainingJob, 'label'>): Promise<Trained> {
    return this.child('train', training, subject, id, job) as Promise<Trained>;
  }

  tune(subject: string, id: string, job: Omit<TuningJob, 'label'>): Promise<Tuned> {
    return this.child('tune', tuning, subject, id, job) as Promise<Tuned>;
  }

  /** Waits for the stages that have begun, and lets each be run again. */
  async forget(): Promise<void> {
    await Promise.allSettled(this.started.values());
    this.started.clear();
  }

  /** A stage that is a loop has a workflow of its own, where each turn shows. */
  private child(name: StageName, loop: Workflow, subject: string, id: string, job: object): Promise<Output> {
    const [label, workflow] = [`${name} ${subject}`, `${workflowInfo().workflowId}.${id}`];
    const start = (): Promise<Output> =>
      executeChild(loop, {
        workflowId: workflow,
        args: [{ label, ...job }],
        staticSummary: plainMarkdown(label.slice(0, 80)),
      });
    return this.once({ name, subject, workflow }, job, start);
  }

  private once(
    stage: Pick<FinishedStage, 'name' | 'subject' | 'workflow'>,
    call: object,
    start: () => Promise<Output>,
  ): Promise<Output> {
    const key = JSON.stringify([stage.name, call]);
    const output =
      this.started.get(key) ??
      start().then((done) => {
        if (done.cached && this.told.has(key)) return done;
        this.told.add(key);
        this.shown.add({
          ...stage,
          cached: done.cached,
          seconds: Number(done.seconds.toFixed(2)),
          summary: done.result.summary,
          ...(stage.name === 'download' && { sha256: done.files.file }),
        });
        return done;
      });
    this.started.set(key, output);
    return output;
  }
}
