import { join } from 'node:path';
import type { Progress } from '../mt/progress.js';
import type { Artifact, StageRecord } from '../store/artifact.js';
import { hashValue } from '../store/hash.js';
import type { Store } from '../store/store.js';
import type { Pulse } from '../workflows/run-state.js';
import { withHeartbeat } from './heartbeat.js';
import { Subprocess } from './subprocess.js';

/** The `run` of a file in stages/: it reads folders, writes files into `out`, and says in one line what it did. */
type Run = (inputs: never, options: never, out: string, progress: Progress) => Promise<{ summary: string }>;

type Artifacts<Folders> = {
  [Name in keyof Folders]: NonNullable<Folders[Name]> extends string[] ? Artifact[] : Artifact;
};

export interface StageCall<Inputs, Options> {
  label: string;
  inputs: Inputs;
  options: Options;
}

export interface StageOutput<Result> extends StageRecord<Result> {
  cached: boolean;
  seconds: number;
}

export type StageActivity<Module extends { run: Run }> = (
  call: StageCall<Artifacts<Parameters<Module['run']>[0]>, Parameters<Module['run']>[1]>,
) => Promise<StageOutput<Awaited<ReturnType<Module['run']>>>>;

export interface StageSettings {
  /** Raised whenever the stage would give other output for the same input, so that it runs again. */
  version: number;
  /** What its progress counts, where that means something to a user. */
  unit?: string;
}

/** Returns the record stored under `key`, having computed and stored it if there was none. */
export async function cached<Result>(
  store: Store,
  key: string,
  compute: (out: string) => Promise<Result>,
): Promise<StageOutput<Result>> {
  const started = performance.now();
  const found = await store.readRecord<Result>(key);
  const record =
    found ??
    (await store.scratch.use(async (out) => {
      const result = await compute(out);
      const made = { files: await store.commit(out), result };
      await store.writeRecord(key, made);
      return made;
    }));
  return { ...record, cached: found !== undefined, seconds: (performance.now() - started) / 1000 };
}

/** Lays out each artifact, or list of them, under `root`. */
export async function checkOutAll<Folders>(store: Store, inputs: Artifacts<Folders>, root: string): Promise<Folders> {
  const folders: Record<string, string | string[]> = {};
  for (const [name, input] of Object.entries<Artifact | Artifact[]>(inputs)) {
    folders[name] = await (Array.isArray(input)
      ? Promise.all(input.map((artifact, i) => store.checkOut(artifact, join(root, `${name}.${i}`))))
      : store.checkOut(input, join(root, name)));
  }
  return folders as Folders;
}

/** A `Progress` that keeps a heartbeat's figures current. */
export function track(pulse: Pulse, unit?: string): Progress {
  const started = performance.now();
  return (done, total) =>
    Object.assign(pulse, { done, total, unit, rate: (1000 * done) / (performance.now() - started) });
}

/** The activity for stages/`name`: keyed by its version, its options and the content of its inputs. */
export function stageActivity<Module extends { run: Run }>(
  store: Store,
  name: string,
  { version, unit }: StageSettings,
): StageActivity<Module> {
  async function compute(
    call: StageCall<object, unknown>,
    out: string,
    progress: Progress,
    signal: AbortSignal,
  ): Promise<unknown> {
    return store.scratch.use(async (root) => {
      const folders = await checkOutAll(store, call.inputs, root);
      const child = new Subprocess<{ run(...args: unknown[]): unknown }>(`activities/stages/${name}`);
      signal.addEventListener('abort', () => void child.stop());
      try {
        signal.throwIfAborted();
        return await child.call('run', [folders, call.options, out], progress);
      } finally {
        await child.stop();
      }
    });
  }
  return (call) =>
    withHeartbeat(call.label, (pulse, signal) => {
      const key = hashValue({ name, version, inputs: call.inputs, options: call.options });
      return cached(store, key, (out) => compute(call, out, track(pulse, unit), signal));
    }) as ReturnType<StageActivity<Module>>;
}
