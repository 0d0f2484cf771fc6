import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findOrigin } from '../../activities/origins.js';
import { describeModel } from '../../mt/engines/describe.js';
import { InputError } from '../../mt/errors.js';
import { readSafetensors } from '../../mt/io/safetensors.js';
import { hashModel } from '../../store/model-archive.js';
import type { Candidate } from '../../store/model-version.js';
import { openModel, parseName } from '../../store/models.js';
import { Registry } from '../../store/registry.js';
import type { Store } from '../../store/store.js';
import type { Temporal } from '../../workers/temporal.js';
import { chosenCandidate } from '../../workflows/candidate.js';
import type { Choice } from '../../workflows/candidate.js';
import { runFindings } from '../../api/runs/findings.js';
import { scratchFolder } from '../scratch.js';
import { choiceOf } from './options.js';

/** The model that a run's id or a model's address stands for, with its files in the store. */
export async function findCandidate(
  temporal: Temporal,
  store: Store,
  address: string,
  flags: Partial<Choice>,
): Promise<Candidate> {
  const { name } = parseName(address) ?? {};
  const isModel = existsSync(address) || /[/@.]/.test(address) || (name && (await new Registry(store).find(name)));
  if (isModel && (flags.system ?? flags.seed) !== undefined) {
    throw new InputError(`--system and --seed choose among a run's models, and ${address} is one model`);
  }
  if (isModel) return fromAddress(store, address);
  const findings = await runFindings(temporal, store, address);
  const choice = choiceOf(findings.recipe, flags);
  const candidate = chosenCandidate(findings, choice);
  if (!candidate) throw new InputError(`run ${address} has not finished a model of ${choice.system}`);
  return candidate;
}

async function fromAddress(store: Store, address: string): Promise<Candidate> {
  const { folder, registered } = await openModel(address, { store, scratch: scratchFolder });
  const files = registered?.files ?? (await hashModel(folder, (path) => store.snapshot(path)));
  const origin = await findOrigin(store, files);
  if (origin) return { files, origin };
  // No run vouches for these files, and a name's first version goes into production untried.
  try {
    await describeModel(folder);
    for (const name of Object.keys(files)) if (name.endsWith('.safetensors')) await readSafetensors(join(folder, name));
  } catch (error) {
    throw new InputError(`the model ${address} cannot be read: ${(error as Error).message}`);
  }
  return { files };
}
