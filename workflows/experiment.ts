import { ApplicationFailure, patched, proxyActivities, upsertMemo, workflowInfo } from '@temporalio/workflow';
import { z } from 'zod';
import type { CpuActivities } from '../activities/index.js';
import type { Artifact } from '../store/artifact.js';
import { chosenCandidate } from './candidate.js';
import type { Choice } from './candidate.js';
import { downloadAll, omit, prepareCorpus, readCorpora } from './corpus.js';
import type { Context, Corpus } from './corpus.js';
import { limitRecipe } from './limits.js';
import { prepareNeural } from './neural-system.js';
import { preparePhrase } from './phrase-system.js';
import { Pipeline } from './pipeline.js';
import { ACTIVITY_OPTIONS } from './queues.js';
import { rebuilding } from './rebuild.js';
import { recipeSchema } from './recipe.js';
import type { Recipe } from './recipe.js';
import { memoItem } from './run-state.js';
import type { CorpusFindings, RunResult, StageName, SystemFindings, Versions } from './run-state.js';
import { scoreModel } from './system.js';
import { corpusSources } from './sources.js';

export interface Experiment {
  recipe: Recipe;
  /** The hash in the store of each local file, by its address in the recipe. */
  snapshots: Record<string, string>;
  /** The files in the store of each model that a system starts from, by its address in the recipe. */
  models?: Record<string, Artifact>;
  until?: StageName;
  /** The model that the result is to describe as a candidate for promotion. */
  offer?: Choice;
}

const { publish } = proxyActivities<CpuActivities>({ ...ACTIVITY_OPTIONS, summary: 'models, translations and report' });

export async function experiment({ recipe: given, snapshots, models, until, offer }: Experiment): Promise<RunResult> {
  const recipe = checked(given);
  limitRecipe(recipe);
  const pipeline = new Pipeline(until);
  return rebuilding(pipeline, () => conduct({ pipeline, recipe, snapshots, models }, offer));
}

async function conduct(context: Context, offer?: Choice): Promise<RunResult> {
  const { pipeline, recipe, models } = context;
  await downloadAll(context);
  const raw = pipeline.reaches('import') ? await readCorpora(context) : undefined;
  const corpus = raw && pipeline.reaches('clean') ? await prepareCorpus(context, raw) : undefined;
  const { tests = {}, dropped = {}, stats, train } = corpus ?? {};
  const data = corpus && { train: omit(corpus.train, 'dropped.tsv'), dev: corpus.dev, monolingual: corpus.monolingual };
  const found: CorpusFindings = { tests, dropped, stats, trainingText: train?.['target.txt'], data, models };
  note({ corpus: found });
  const systems = corpus && pipeline.reaches('analyser') ? await buildSystems(context, corpus) : [];

  const synthetic = corpusSources(recipe).some((source) => source.synthetic);
  const { workflowId: run, memo } = workflowInfo();
  const versions = memo?.versions as Versions | undefined;
  const findings = { run, recipe, synthetic, versions, stages: pipeline.finished, ...found, systems };
  return { ...(await publish(findings)), candidate: offer && chosenCandidate(findings, offer) };
}

/** Puts findings where `report` can read them before the run's end. Histories of release 0.1 have none. */
function note(findings: Record<string, unknown>): void {
  if (patched('findings')) upsertMemo(findings);
}

/** A workflow can be started without the CLI, and any other kind of error would leave it open for ever. */
function checked(recipe: unknown): Recipe {
  const parsed = recipeSchema.safeParse(recipe);
  if (!parsed.success) throw ApplicationFailure.nonRetryable(z.prettifyError(parsed.error), 'InputError');
  return parsed.data;
}

/** Models take turns `parallel` at a time, since a worker that alternated between them would reload at every turn. */
async function buildSystems(context: Context, corpus: Corpus): Promise<SystemFindings[]> {
  const { recipe } = context;
  const prepared = await Promise.all(
    Object.entries(recipe.systems).map(([name, options]) =>
      options.engine === 'neural'
        ? prepareNeural(context, corpus, name, options)
        : preparePhrase(context, corpus, name, options),
    ),
  );
  const models = prepared.flatMap((system) => system?.seeds.map((seed) => ({ system, seed })) ?? []);
  const findings: SystemFindings[] = [];
  const waiting = models.entries();
  async function lane(): Promise<void> {
    for (const [i, { system, seed }] of waiting) {
      findings[i] = await scoreModel(context, corpus, system, seed);
      note(memoItem('system', i, findings[i]));
    }
  }
  await Promise.all(Array.from({ length: Math.min(recipe.parallel, models.length) }, lane));
  return findings;
}
