import { checkVersion } from '../mt/io/version.js';
import type { Artifact } from './artifact.js';
import type { Store } from './store.js';

const FORMAT = 1;
const PREFIX = 'schedules/';

/** What a schedule keeps between firings. `prune` spares the files that it mentions. */
interface ScheduleState {
  /** The local files and models that went into the store once, by their addresses in the recipe. */
  frozen?: { snapshots: Record<string, string>; models?: Record<string, Artifact> };
  /** Of the last firing that trained and came to its end: the hashes of its plan and of each of its sources. */
  done?: { plan: string; sources: Record<string, string>; run: string };
}

type Stored = ScheduleState & { format: number };

export async function readSchedule(store: Store, name: string): Promise<ScheduleState> {
  const { format = FORMAT, ...state } = (await store.documents.read<Stored>(PREFIX + name)) ?? {};
  checkVersion(`the state of the schedule ${name}`, format, FORMAT);
  return state;
}

export async function updateSchedule(store: Store, name: string, change: ScheduleState): Promise<void> {
  await store.documents.update<Stored>(PREFIX + name, (state) => ({ ...state, ...change, format: FORMAT }));
}

export async function scheduleNames(store: Store): Promise<string[]> {
  return (await store.documents.list(PREFIX)).map((name) => name.slice(PREFIX.length));
}

export function forgetSchedule(store: Store, name: string): Promise<void> {
  return store.documents.remove(PREFIX + name);
}
