import { randomUUID } from 'node:crypto';
import { InputError } from '../../mt/errors.js';
import type { Decision } from '../../store/model-version.js';
import { checkOutVersion } from '../../store/models.js';
import { Registry, versionOf } from '../../store/registry.js';
import type { Store } from '../../store/store.js';

/** Puts back a version that production replaced: the last one, unless `to` names another. */
export async function rollBack(store: Store, name: string, to?: number): Promise<Decision> {
  const registry = new Registry(store);
  const entry = await registry.get(name);
  const { earlier, production: against } = entry;
  if (earlier.length === 0) throw new InputError(`${name} has no earlier version to go back to`);
  const version = to ?? earlier[earlier.length - 1];
  if (!earlier.includes(version)) {
    throw new InputError(`--to takes a version that production replaced: ${[...new Set(earlier)].join(', ')}`);
  }
  await store.scratch.use((folder) => checkOutVersion(store, name, versionOf(entry, version), folder));
  const made = { id: randomUUID(), time: new Date().toISOString(), version, against };
  const decision: Decision = { ...made, outcome: 'restored', reason: `version ${against} was rolled back` };
  if (await registry.decide(name, decision)) return decision;
  throw new Error(`production of ${name} changed meanwhile, so nothing was rolled back`);
}
