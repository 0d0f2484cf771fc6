import { join } from 'node:path';
import type { Progress } from '../mt/progress.js';
import type { Artifact, StageRecord } from '../store/artifact.js';
import type { Claim } from '../store/claims.js';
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

/** The activity that a piece of work belongs to. */
export interface Attempt {
  pulse: Pulse;
  signal: AbortSignal;
}

/** Does `work` once no other run is doing the work under `key`, and says in the heartbeat that it waits. */
export function alone<T>(store: Store, key: string, work: (claim: Claim) => Promise<T>, attempt?: Attempt): Promise<T> {
  const { pulse = { label: '' }, signal } = attempt ?? {};
  const { label } = pulse;
  const onWait = (): void => void (pulse.label = `${label} (another run is doing it)`);
  return store.claims.hold(key, (claim) => ((pulse.label = label), work(claim)), { signal, onWait });
}

/** Computes and stores the record under `key`, unless there is one by now. The caller holds the claim. */
export async function computeRecord<Result>(
  store: Store,
  key: string,
  compute: (out: string) => Promise<Result>,
): Promise<Omit<StageOutput<Result>, 'seconds'>> {
  const found = await store.readRecord<Result>(key);
  if (found) return { ...found, cached: true };
  const made = await store.scratch.use(async (out) => ({ result: await compute(out), files: await store.commit(out) }));
  // An attempt that lost its claim must not replace a record that later stages have been keyed by.
  const first = await store.readRecord<Result>(key);
  if (!first) await store.writeRecord(key, made);
  return { ...(first ?? made), cached: false };
}

/** Returns the record stored under `key`, having computed and stored it if there was none. `compute` may be aborted. */
export async function cached<Result>(
  store: Store,
  key: string,
  compute: (out: string, signal: AbortSignal) => Promise<Result>,
  attempt?: Attempt,
): Promise<StageOutput<Result>> {
  const started = performance.now();
  const found = await store.readRecord<Result>(key);
  const work = ({ lost }: Claim): ReturnType<typeof computeRecord<Result>> =>
    computeRecord(store, key, (out) => compute(out, attempt ? AbortSignal.any([lost, attempt.signal]) : lost));
  const record = found ? { ...found, cached: true } : await alone(store, key, work, attempt);
  return { ...record, seconds: (performance.now() - started) / 1000 };
}

/** Throws if an input has changed on this machine while it was being read, so that nothing made from it is kept. */
export async function confirmInputs(store: Store, inputs: object): Promise<void> {
  for (const [name, hash] of Object.values<Artifact | Artifact[]>({ ...inputs })
    .flat()
    .flatMap(Object.entries))
    if (!(await store.local.has(hash))) throw new Error(`${name} was damaged while it was in use`);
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
        // Also after a failure, which the damage may have caused.
        await confirmInputs(store, call.inputs);
      }
    });
  }
  return (call) =>
    withHeartbeat(call.label, (pulse, signal) => {
      const key = hashValue({ name, version, inputs: call.inputs, options: call.options });
      return cached(store, key, (out, stop) => compute(call, out, track(pulse, unit), stop), { pulse, signal });
    }) as ReturnType<StageActivity<Module>>;
}
