import { executeChild, proxyActivities, setCurrentDetails, upsertMemo, workflowInfo } from '@temporalio/workflow';
import type { CpuActivities } from '../activities/index.js';
import { plainMarkdown } from '../mt/format.js';
import type { Candidate } from '../store/model-version.js';
import type { Choice } from './candidate.js';
import { experiment } from './experiment.js';
import type { Experiment } from './experiment.js';
import { promotion } from './promotion.js';
import type { Promotion } from './promotion.js';
import { ACTIVITY_OPTIONS } from './queues.js';
import type { Recipe } from './recipe.js';
import type { Terms } from './verdict.js';

/** What a schedule gives each of its firings. */
export interface Plan {
  schedule: string;
  /** With its patterns as they were written. */
  recipe: Recipe;
  /** What its paths are relative to, on every cpu worker. */
  folder: string;
  /** Local files and models that went into the store once, and are not looked for again. */
  frozen?: Pick<Experiment, 'snapshots' | 'models'>;
  /** The model that is offered for promotion. */
  choice: Choice;
  /** Whether it starts from the model in production. */
  warm?: boolean;
  terms: Terms;
}

export interface Firing {
  outcome: 'unchanged' | 'promoted' | 'refused' | 'reproduced';
  summary: string;
  changes?: string;
  run?: string;
  promotion?: Promotion;
}

const step = (summary: string): CpuActivities => proxyActivities({ ...ACTIVITY_OPTIONS, summary });

/** One firing of a schedule. Its sources count as done only at its very end, so one that fails is made up for. */
export async function retraining(plan: Plan): Promise<Firing> {
  const { changes, input } = await step('have the sources changed?').lookAtSources(plan);
  if (!input) return show({ outcome: 'unchanged', summary: changes });

  const { workflowId, runId } = workflowInfo();
  const run = `${plan.schedule}-${runId.slice(-8)}`;
  show({ summary: `${changes}; training in run ${run}`, run });
  const { candidate } = await executeChild(experiment, {
    workflowId: run,
    args: [{ ...input, offer: plan.choice }],
    staticSummary: plainMarkdown(changes.slice(0, 80)),
  });
  const result = await executeChild(promotion, {
    workflowId: `${workflowId}.promotion`,
    args: [{ ...plan.terms, candidate: candidate as Candidate, scheduled: true }],
    staticSummary: `offer it as ${plainMarkdown(plan.terms.name)}`,
  });
  await step('these sources are done').rememberSources(plan, input.snapshots, run);
  const outcome = !result.decision ? 'reproduced' : result.decision.outcome === 'refused' ? 'refused' : 'promoted';
  return show({ outcome, summary: `${changes}; ${result.summary}`, changes, run, promotion: result });
}

/** The memo can be read with no worker running. */
function show<const News extends Pick<Firing, 'summary' | 'run'>>(news: News): News {
  upsertMemo({ summary: news.summary, run: news.run });
  setCurrentDetails(plainMarkdown(news.summary));
  return news;
}
