import type { Temporal } from '../../workers/temporal.js';
import { inspect } from '../../api/runs/inspect.js';
import type { WorkflowView } from '../../api/runs/inspect.js';
import { activeLine, stageLine, validationLine } from './lines.js';

export interface News {
  open: boolean;
  /** Stages and validations that have finished since the last look. */
  finished: string[];
  active: string[];
  waitingOn: string[];
}

/** Reads a run and its trainings as lines of text, each finished one once. */
export class Follower {
  private stagesTold = 0;
  private readonly validationsTold = new Map<string, number>();

  constructor(
    private readonly temporal: Temporal,
    private readonly id: string,
  ) {}

  async look(): Promise<News> {
    const run = await inspect(this.temporal, this.id);
    const finished: string[] = [];
    for (const stage of run.stages.slice(this.stagesTold)) {
      if (stage.workflow && !stage.cached) await this.lookAtTraining(stage.workflow, finished);
      finished.push(stageLine(stage));
    }
    this.stagesTold = run.stages.length;
    const views = [run];
    for (const child of run.children) views.push(await this.lookAtTraining(child, finished));
    const active = views.flatMap((view) => view.active.map(activeLine));
    return { open: run.open, finished, active, waitingOn: views.flatMap((view) => view.waitingOn) };
  }

  private async lookAtTraining(id: string, finished: string[]): Promise<WorkflowView> {
    const view = await inspect(this.temporal, id);
    const model = id.slice(this.id.length + 1);
    finished.push(...view.validations.slice(this.validationsTold.get(id)).map((found) => validationLine(model, found)));
    this.validationsTold.set(id, view.validations.length);
    return view;
  }
}
