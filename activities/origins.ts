// Which run made a model, found by the model's content: a copy, an export and a warm start's address all lead to it.
import type { Lessons } from '../mt/corpus/seen.js';
import type { Candidate, ModelVersion, Origin } from '../store/model-version.js';
import { candidateOf } from '../workflows/candidate.js';
import type { Findings } from '../workflows/run-state.js';
import type { Artifact } from '../store/artifact.js';
import { hashValue } from '../store/hash.js';
import { Registry, sameFiles } from '../store/registry.js';
import type { Store } from '../store/store.js';

const keyOf = (files: Artifact): string => hashValue({ name: 'origin', version: 1, files });

export async function recordOrigins(store: Store, findings: Findings): Promise<void> {
  for (const system of findings.systems) {
    const { files, origin } = candidateOf(findings, system);
    // A warm start that changed nothing must not become its own parent.
    if (origin?.warmStart && sameFiles(origin.warmStart.files, files)) continue;
    await store.writeRecord(keyOf(files), { files, result: origin });
  }
}

async function registeredAs(store: Store, files: Artifact): Promise<ModelVersion | undefined> {
  const versions = (await new Registry(store).all()).flatMap((entry) => entry.versions);
  return versions.find((version) => sameFiles(version.files, files));
}

/** The latest run that made these files; or, once that has been pruned, the one that the registry remembers. */
export async function findOrigin(store: Store, files: Artifact): Promise<Origin | undefined> {
  return (await store.readRecord<Origin>(keyOf(files)))?.result ?? (await registeredAs(store, files))?.origin;
}

export interface Lineage {
  lessons: Lessons<Artifact>;
  /** What the model learned from that cannot be looked into. */
  unchecked: string[];
}

const NOTHING: Lessons<Artifact> = { corpora: [], monolingual: [], heldOut: [], inherited: [] };

/** All that a model has learned from, back through its warm starts as far as one that is registered. */
export async function lineageOf(store: Store, { files, origin: given }: Candidate, called = 'it'): Promise<Lineage> {
  const known = await registeredAs(store, files);
  // A run that has just made the model may know more of it than the registry does.
  if (known && (known.unchecked.length === 0 || !given?.data) && (await store.holds([known.seen]))) {
    return { lessons: { ...NOTHING, inherited: [{ file: known.seen }] }, unchecked: known.unchecked };
  }
  const origin = given?.data ? given : await findOrigin(store, files);
  const unknown = { lessons: NOTHING, unchecked: [`what ${called} was trained on`] };
  if (!origin?.data) return unknown;
  const { data, tests, arpa, warmStart } = origin;
  const heldOut = data.monolingual.length > 0 ? [data.dev, ...Object.values(tests)] : [];
  const own = { ...NOTHING, corpora: [data.train, data.dev], monolingual: data.monolingual, heldOut };
  if (!(await store.holds(Object.values(own).flat().flatMap(Object.values)))) return unknown;
  if (!warmStart) return { lessons: own, unchecked: arpa ? [`the text behind the language model ${arpa}`] : [] };

  // Only neural models start warm, and they read no monolingual text.
  const { lessons, unchecked } = await lineageOf(store, { files: warmStart.files }, warmStart.address);
  return { lessons: { ...lessons, corpora: [...own.corpora, ...lessons.corpora] }, unchecked };
}
