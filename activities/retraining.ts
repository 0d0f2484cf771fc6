import { hostname } from 'node:os';
import { displayAddress, isRemote } from '../mt/corpus/locations.js';
import { InputError } from '../mt/errors.js';
import { whole } from '../mt/format.js';
import { hashValue } from '../store/hash.js';
import { Registry, versionOf } from '../store/registry.js';
import { readSchedule, updateSchedule } from '../store/schedules.js';
import type { Store } from '../store/store.js';
import type { Experiment } from '../workflows/experiment.js';
import type { Recipe } from '../workflows/recipe.js';
import type { Plan } from '../workflows/retraining.js';
import { changeableAddresses } from '../workflows/sources.js';
import { downloadActivity } from './download.js';
import { withHeartbeat } from './heartbeat.js';
import { AddressError } from './inputs/fault.js';
import { expandPatterns } from './inputs/patterns.js';
import { hashEach, localAddresses, snapshotFiles, snapshotModels, warmStarts } from './inputs/snapshots.js';

const NAMES_SHOWN = 3;

type Sources = Experiment['snapshots'];

export interface RetrainingActivities {
  /** `input` is the experiment to run, on the files as they are now; there is none if nothing has changed. */
  lookAtSources(plan: Plan): Promise<{ changes: string; input?: Experiment }>;
  rememberSources(plan: Plan, sources: Sources, run: string): Promise<void>;
}

/** `new: a.tsv, b.tsv; changed: c.tsv`, or nothing. */
export function describeChanges(before: Sources, now: Sources): string {
  const kinds = {
    new: Object.keys(now).filter((address) => !Object.hasOwn(before, address)),
    changed: Object.keys(now).filter((address) => Object.hasOwn(before, address) && before[address] !== now[address]),
    gone: Object.keys(before).filter((address) => !Object.hasOwn(now, address)),
  };
  const found = Object.entries(kinds).filter(([, addresses]) => addresses.length > 0);
  const parts = found.map(([kind, addresses]) => {
    const more = addresses.length > NAMES_SHOWN ? ` and ${whole(addresses.length - NAMES_SHOWN)} more` : '';
    return `${kind}: ${addresses.slice(0, NAMES_SHOWN).map(displayAddress).join(', ')}${more}`;
  });
  return parts.join('; ');
}

export function retrainingActivities(store: Store): RetrainingActivities {
  /** By content, so that a file which was only saved again, or a server that gives no ETag, starts no training. */
  async function hashSources(recipe: Recipe, { folder, frozen }: Plan): Promise<Sources> {
    const local = frozen?.snapshots ?? (await snapshotFiles(store, localAddresses(recipe), folder));
    const remote = await hashEach(changeableAddresses(recipe).filter(isRemote), async (address) => {
      const call = { label: displayAddress(address), inputs: {}, options: { location: { address }, fixed: false } };
      return (await downloadActivity(store)(call)).files.file;
    });
    return { ...local, ...remote };
  }

  /** The first model of a name has nothing to start from, and a phrase-based one has no weights to give. */
  async function startWarm(recipe: Recipe, { terms, choice }: Plan): Promise<Recipe> {
    const entry = await new Registry(store).find(terms.name);
    if (entry?.production === undefined || versionOf(entry).engine !== 'neural') return recipe;
    const system = { ...recipe.systems[choice.system], warmStart: `${terms.name}@${entry.production}` };
    return { ...recipe, systems: { ...recipe.systems, [choice.system]: system } };
  }

  async function look(plan: Plan): ReturnType<RetrainingActivities['lookAtSources']> {
    const expanded = await expandPatterns(store, plan.recipe, plan.folder);
    const snapshots = await hashSources(expanded, plan);
    const { done } = await readSchedule(store, plan.schedule);
    const changes = done?.plan === hashValue(plan) ? describeChanges(done.sources, snapshots) : 'first training';
    if (!changes) return { changes: `nothing has changed since run ${done?.run}` };

    const recipe = plan.warm ? await startWarm(expanded, plan) : expanded;
    const frozen = plan.frozen?.models ?? {};
    const others = warmStarts(recipe).filter((address) => !Object.hasOwn(frozen, address));
    const models = { ...frozen, ...(await snapshotModels(store, others, plan.folder)) };
    return { changes, input: { recipe, snapshots, models } };
  }

  return {
    lookAtSources: (plan) =>
      withHeartbeat('look at the sources', () =>
        look(plan).catch((error) => {
          throw error instanceof AddressError ? new InputError(`${error.message} (seen from ${hostname()})`) : error;
        }),
      ),
    rememberSources: (plan, sources, run) =>
      withHeartbeat('remember the sources', () =>
        updateSchedule(store, plan.schedule, { done: { plan: hashValue(plan), sources, run } }),
      ),
  };
}
