// The copies of a run's files that its user opens. They are made in the home of whichever process calls this.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readLines } from '../../mt/io/lines.js';
import { spread } from '../../mt/report/comparison.js';
import { slug } from '../../mt/slug.js';
import { moveFile } from '../../store/disk.js';
import { hashValue } from '../../store/hash.js';
import type { Store } from '../../store/store.js';
import type { Findings, RunResult, SystemFindings } from '../../workflows/run-state.js';

const SAMPLES = 10;

export interface Sample {
  source: string;
  translation: string;
  reference: string;
}

const modelFolder = ({ name, model }: SystemFindings): string =>
  join('models', `${slug(name)}-${hashValue(model).slice(0, 12)}`);
const translationFile = ({ name, seed }: SystemFindings, set: string): string =>
  `${slug(name)}.${seed}.${slug(set)}.txt`;

export const reportPath = (home: string, run: string): string => join(home, 'runs', run, 'report.html');

/** Where the copies are, or will be, in a home. */
export function copyPaths(home: string, { run, systems }: Findings): Pick<RunResult, 'report' | 'systems'> {
  const paths = systems.map((system) => {
    const { name, seed, trainSeconds, tokensPerSecond, scores } = system;
    const translations = Object.fromEntries(
      Object.keys(system.translations).map((set) => [set, join(home, 'runs', run, translationFile(system, set))]),
    );
    return { name, seed, model: join(home, modelFolder(system)), trainSeconds, tokensPerSecond, scores, translations };
  });
  return { report: reportPath(home, run), systems: paths };
}

/** Copies a run's models, translations and dropped pairs. */
export async function copyRun(store: Store, findings: Findings): Promise<void> {
  const files = { ...findings.dropped };
  const shown: Sample[][] = [];
  for (const system of findings.systems) {
    for (const [set, hash] of Object.entries(system.translations)) files[translationFile(system, set)] = hash;
    await store.publish(system.model, modelFolder(system));
    shown.push(await samples(store, findings, system));
  }
  const folder = await store.publish(files, 'runs', findings.run);
  await store.scratch.use(async (scratch) => {
    await writeFile(join(scratch, 'file'), JSON.stringify(shown));
    await moveFile(join(scratch, 'file'), join(folder, 'samples.json'));
  });
}

/** Lines spread evenly over the first test set. */
async function samples(store: Store, { tests }: Findings, { translations }: SystemFindings): Promise<Sample[]> {
  const [name] = Object.keys(translations);
  if (name === undefined) return [];
  const files = [tests[name]['source.txt'], translations[name], tests[name]['target.txt']];
  const [sources, outputs, references] = await Promise.all(
    files.map(async (hash) => readLines(await store.fetch(hash))),
  );
  return spread(sources.length, SAMPLES).map((i) => ({
    source: sources[i],
    translation: outputs[i],
    reference: references[i],
  }));
}

/** The hashes of all that the copies and the report are made from. */
export function filesOf({ tests, dropped, systems, trainingText }: Findings): string[] {
  const artifacts = [
    dropped,
    ...Object.values(tests),
    ...systems.flatMap((found) => [found.model, found.translations]),
  ];
  const single = [...systems.map(({ validations }) => validations), trainingText ?? []].flat();
  return [...artifacts.flatMap(Object.values), ...single];
}
