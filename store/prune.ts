import { basename } from 'node:path';
import type { StageRecord } from './artifact.js';
import type { Entry } from './backend.js';
import { hashesIn } from './hash.js';
import { COMMAND, PRUNE_CLAIM } from './pins.js';
import { unseal } from './sealed.js';
import type { Store } from './store.js';

export const DAY_MS = 24 * 3600_000;
/** Time for a command to start the run, or write the document, that it has put files in the store for. */
const COMMAND_PIN_MS = 3600_000;
/** A workflow that this Temporal server does not know may be running on another that shares the store. */
const STRANGER_PIN_MS = 30 * DAY_MS;
const AT_ONCE = 16;

/** What Temporal said at the time `asked`. */
export interface Needs {
  asked: number;
  /** The files and trainings that kept workflows mention. */
  hashes: Set<string>;
  /** Whether each workflow execution is kept. */
  executions: Map<string, boolean>;
  /** Whatever was stored after this time is kept. */
  since: number;
}

type Garbage = Record<'records' | 'files' | 'checkpoints' | 'notes', Entry[]>;

/** Removes what nothing needs. Runs wait meanwhile, as store/pins.ts describes. */
export function prune(store: Store, needs: Needs): Promise<Garbage> {
  return store.claims.hold(PRUNE_CLAIM, async (claim) => {
    const garbage = await findGarbage(store, needs);
    // Records go before their files.
    for (const batch of Object.values(garbage).flatMap(batches)) {
      await claim.confirm();
      await Promise.all(batch.map(({ name }) => store.backend.remove(name)));
    }
    for (const { name } of garbage.files) await store.local.remove(basename(name));
    await store.scratch.sweep();
    return garbage;
  });
}

export async function findGarbage(store: Store, needs: Needs): Promise<Garbage> {
  const { backend, documents } = store;
  const needed = new Set(needs.hashes);
  const keep = (text: unknown): void => hashesIn(String(text)).forEach((hash) => needed.add(hash));
  const isNeeded = ({ name }: Entry): boolean => hashesIn(name).some((hash) => needed.has(hash));

  const pins = await backend.list('pins/');
  const holds = pinRule(pins, needs);
  for (const batch of batches(pins.filter(holds)))
    await Promise.all(batch.map(async ({ name }) => keep((await backend.read(name))?.content)));
  for (const name of [...(await documents.list('registry/')), ...(await documents.list('schedules/'))])
    keep(JSON.stringify(await documents.read(name)));

  // What has no hash for a name was not put there by the store.
  const ours = async (folder: string): Promise<Entry[]> =>
    (await backend.list(folder)).filter(({ name }) => hashesIn(name).length > 0);
  const files = await ours('files/');
  // A checkpoint goes by its training's key alone.
  const checkpoints = (await ours('checkpoints/')).map((entry) => ({ entry, key: hashesIn(entry.name)[0] }));
  for (const { name, modified } of files) if (modified > needs.since) keep(name);
  for (const { entry, key } of checkpoints) if (entry.modified > needs.since) keep(key);

  // Ratings have other names, and are never looked at.
  const records: Entry[] = [];
  async function judge(entry: Entry): Promise<void> {
    const found = await backend.read(entry.name);
    const record = found && unseal<StageRecord<unknown>>(`${store.address}/${entry.name}`, found.content);
    if (!record || Object.values(record.files).some((hash) => !needed.has(hash))) records.push(entry);
  }
  for (const batch of batches(await ours('stages/'))) await Promise.all(batch.map(judge));

  return {
    records,
    files: files.filter((entry) => !isNeeded(entry)),
    checkpoints: checkpoints.flatMap(({ entry, key }) => (needed.has(key) ? [] : entry)),
    notes: [
      ...pins.filter((entry) => !holds(entry)),
      ...(await ours('damaged/')).filter((entry) => !isNeeded(entry)),
      ...(await ours('claims/')).filter(({ modified }) => modified < needs.asked - DAY_MS),
    ],
  };
}

function pinRule(pins: Entry[], { asked, executions, since }: Needs): (pin: Entry) => boolean {
  const ownerOf = ({ name }: Entry): string => name.split('/')[1];
  const heardOf = Math.min(since, asked - STRANGER_PIN_MS);
  const active = new Set(pins.filter(({ modified }) => modified > heardOf).map(ownerOf));
  return (pin) =>
    ownerOf(pin) === COMMAND
      ? pin.modified > asked - COMMAND_PIN_MS
      : (executions.get(ownerOf(pin)) ?? active.has(ownerOf(pin)));
}

function batches(entries: Entry[]): Entry[][] {
  const length = Math.ceil(entries.length / AT_ONCE);
  return Array.from({ length }, (_, i) => entries.slice(i * AT_ONCE, (i + 1) * AT_ONCE));
}
