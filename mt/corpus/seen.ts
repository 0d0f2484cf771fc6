// What a model has seen, as a file of wordings: 8 bytes a segment, however often a line of warm starts has repeated it.
import { loadArrays, saveArrays } from '../io/arrays.js';
import { FingerprintSet } from './fingerprint.js';
import { readCorpus, writeCorpus } from './folder.js';
import type { Languages, Pair, PairBatches } from './pair.js';
import { pairWordings, readWordings, wordingsOf } from './wordings.js';

const VERSION = 1;

/** Corpus folders, but for `inherited`. */
export interface Lessons<Item = string> {
  /** What was trained or tuned on. */
  corpora: Item[];
  monolingual: Item[];
  /** The sets whose lines were left out of the monolingual text. */
  heldOut: Item[];
  /** What `saveSeen` wrote for the models that this one started from. */
  inherited: Item[];
}

async function loadSeen(file: string): Promise<Float64Array> {
  return (await loadArrays<{ wordings: Float64Array }>(file, VERSION)).wordings;
}

/** Returns the number of distinct segments. */
export async function saveSeen(lessons: Lessons, languages: Languages, file: string): Promise<number> {
  const [known, wordings]: [FingerprintSet, number[]] = [new FingerprintSet(), []];
  function add(batch: Iterable<number>): void {
    for (const wording of batch) if (known.add(wording)) wordings.push(wording);
  }
  for (const earlier of lessons.inherited) add(await loadSeen(earlier));
  for await (const batch of readWordings(lessons.corpora, languages)) add(batch);
  const excluded = await wordingsOf(lessons.heldOut, languages);
  for await (const batch of readWordings(lessons.monolingual, { ...languages, source: languages.target })) {
    add(batch.filter((wording) => !excluded.has(wording)));
  }
  await saveArrays(file, VERSION, { wordings: Float64Array.from(wordings) });
  return wordings.length;
}

export interface Unseen {
  /** Pairs in the set, and those of them that no model has seen. */
  total: number;
  kept: number;
  /** By model: the pairs of which it has seen the source or a reference. */
  seen: number[];
}

/** Copies the pairs of a set that none of these models has seen. */
export async function keepUnseen(set: string, seenFiles: string[], languages: Languages, out: string): Promise<Unseen> {
  const wanted = await wordingsOf([set], languages);
  const met: Set<number>[] = [];
  for (const file of seenFiles) met.push(new Set((await loadSeen(file)).filter((wording) => wanted.has(wording))));
  const seen = met.map(() => 0);
  let total = 0;
  function isNew(pair: Pair): boolean {
    const wordings = pairWordings(pair, languages);
    const known = met.map((own) => wordings.some((wording) => own.has(wording)));
    known.forEach((knows, model) => (seen[model] += Number(knows)));
    total++;
    return !known.includes(true);
  }
  async function* unseen(): PairBatches {
    for await (const batch of readCorpus(set)) yield batch.filter(isNew);
  }
  const { pairs: kept } = await writeCorpus(out, unseen());
  return { total, kept, seen };
}
