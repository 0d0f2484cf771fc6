import { ApplicationFailure, proxyActivities, setCurrentDetails, upsertMemo, workflowInfo } from '@temporalio/workflow';
import type { CpuActivities, GpuStages } from '../activities/index.js';
import { plainMarkdown } from '../mt/format.js';
import type { Artifact } from '../store/artifact.js';
import type { Candidate, Decision, ModelVersion, Verdict } from '../store/model-version.js';
import { pick } from './corpus.js';
import { ACTIVITY_OPTIONS, queueOf } from './queues.js';
import type { QueueKind } from './queues.js';
import { describeDecision, leak, obstacle, refusal, sharedText, weigh } from './verdict.js';
import type { Terms } from './verdict.js';

export interface Offer extends Terms {
  candidate: Candidate;
  /** Whether a schedule makes it, and no person. */
  scheduled?: boolean;
}

/** `decision` is absent if the candidate was in production already. */
export interface Promotion {
  name: string;
  version: number;
  summary: string;
  decision?: Decision;
}

function step(summary: string, kind: QueueKind = 'cpu'): CpuActivities & GpuStages {
  const taskQueue = queueOf(kind, workflowInfo().taskQueue);
  return proxyActivities({ ...ACTIVITY_OPTIONS, taskQueue, summary: plainMarkdown(summary) });
}

/** Registers a candidate, and puts it into production if it beats the model that is there when the decision falls. */
export async function promotion(offer: Offer): Promise<Promotion> {
  const { name } = offer;
  const candidate = await register(offer);
  const { version } = candidate;
  for (;;) {
    const { production, rolledBack } = await step(`what ${name} has in production`).readProduction(name);
    if (production?.version === version) return show({ name, version, summary: `${name}@${version} is in production` });
    const verdict: Verdict = !production
      ? { outcome: 'promoted', reason: 'there was no model in production' }
      : offer.scheduled && rolledBack.includes(version)
        ? refusal('it has been rolled back, so only `models promote` can bring it back')
        : await judge(offer, candidate, production);
    const made = { id: workflowInfo().runId, time: new Date().toISOString(), version, against: production?.version };
    const decision = { ...made, ...verdict };
    if (await step(`${name}@${version} ${verdict.outcome}, if production is unchanged`).decide(name, decision)) {
      return show({ name, version, summary: describeDecision(name, decision), decision });
    }
  }
}

async function register({ name, candidate }: Offer): Promise<ModelVersion> {
  const { traits, lessons, unchecked } = await step('verify the candidate, and trace its data').trace(candidate);
  const { source, target } = traits.text;
  const call = { label: 'seen', inputs: lessons, options: { source, target } };
  const { files } = await step('list what it has seen').seen(call);
  return step(`as a version of ${name}`).register(name, { ...candidate, ...traits, seen: files.file, unchecked });
}

async function judge(offer: Offer, candidate: ModelVersion, production: ModelVersion): Promise<Verdict> {
  const unfair = obstacle(candidate, production, offer);
  if (unfair) return refusal(unfair);
  const [set, whole] = gateSet(offer, production);
  const text = sharedText(candidate, production);
  const { files, result: unseen } = await step(`${set}: keep what neither model has seen`).gate({
    label: `gate ${set}`,
    inputs: { set: whole, seen: [{ file: candidate.seen }, { file: production.seen }] },
    options: { source: text.source, target: text.target },
  });
  const leaked = leak(set, unseen, production);
  if (leaked) return refusal(leaked);

  const [ours, theirs] = await Promise.all([candidate, production].map((model) => translate(offer, model, files)));
  const { result } = await step('paired bootstrap').contest({
    label: 'compare',
    inputs: { set: files, candidate: ours, production: theirs },
    options: { text, scoring: (offer.candidate.origin ?? production.origin)?.scoring ?? {}, metric: offer.metric },
  });
  const size = { sentences: unseen.kept, leftOut: unseen.total - unseen.kept };
  return weigh({ set, files, ...size, ...result.contest }, production);
}

/** A test set of the candidate's run; failing that, of production's. */
function gateSet({ gate, candidate }: Offer, production: Candidate): [string, Artifact] {
  const sets = [candidate, production].flatMap(({ origin }) => Object.entries(origin?.tests ?? {}));
  const found = sets.find(([name]) => gate === undefined || name === gate);
  if (found) return found;
  const names = [...new Set(sets.map(([name]) => name))].join(', ');
  const cause = names ? `there is no test set ${gate}; --gate takes ${names}` : 'neither model comes with a test set';
  throw ApplicationFailure.nonRetryable(cause, 'InputError');
}

async function translate({ name }: Offer, model: ModelVersion, set: Artifact): Promise<Artifact> {
  const label = `translate with ${name}@${model.version}`;
  // The promotion's own id keeps out any stored translation, which another release or machine may have made.
  const options = { beam: model.beam, afresh: workflowInfo().runId };
  const call = { label, inputs: { model: model.files, set: pick(set, 'source.txt') }, options };
  return (await (model.engine === 'neural' ? step(label, 'gpu').translate(call) : step(label).decode(call))).files;
}

function show(result: Promotion): Promotion {
  upsertMemo({ summary: result.summary });
  setCurrentDetails(plainMarkdown(result.summary));
  return result;
}
