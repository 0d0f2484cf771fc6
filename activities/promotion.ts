import { describeModel } from '../mt/engines/describe.js';
import type { ModelTraits } from '../mt/engines/describe.js';
import { InputError } from '../mt/errors.js';
import type { Candidate, ModelVersion } from '../store/model-version.js';
import { checkOutVersion } from '../store/models.js';
import { lineageOf } from './origins.js';
import { Registry, versionOf } from '../store/registry.js';
import type { Store } from '../store/store.js';
import { withHeartbeat } from './heartbeat.js';
import type { Lineage } from './origins.js';

export interface PromotionActivities extends Pick<Registry, 'register' | 'decide'> {
  /** Verifies a candidate's files, and finds what it has learned from. */
  trace(candidate: Candidate): Promise<Lineage & { traits: ModelTraits }>;
  /** `rolledBack` has the versions that a rollback took out of production. */
  readProduction(name: string): Promise<{ production?: ModelVersion; rolledBack: number[] }>;
}

export function promotionActivities(store: Store): PromotionActivities {
  const registry = new Registry(store);
  return {
    trace: (candidate) =>
      withHeartbeat('trace the candidate', async () => {
        const traits = await store.scratch.use(async (to) => describeModel(await store.checkOut(candidate.files, to)));
        return { traits, ...(await lineageOf(store, candidate)) };
      }),
    register: (name, model) => withHeartbeat(`register ${name}`, () => registry.register(name, model)),
    readProduction: (name) =>
      withHeartbeat(`read ${name}`, async () => {
        const entry = await registry.get(name);
        const rolledBack = entry.decisions.flatMap(({ outcome, against }) => (outcome === 'restored' && against) || []);
        if (entry.production === undefined) return { rolledBack };
        const production = versionOf(entry);
        await store.scratch.use((folder) => checkOutVersion(store, name, production, folder));
        if (await store.holds([production.seen])) return { production, rolledBack };
        throw new InputError(
          `the list of what ${name}@${production.version} has seen is damaged; \`dubhashi models promote ${name} ${name}\` makes it anew`,
        );
      }),
    decide: (name, decision) => withHeartbeat(`decide on ${name}`, () => registry.decide(name, decision)),
  };
}
