import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readHeldOutSet } from '../../mt/evaluation.js';
import { readLines } from '../../mt/io/lines.js';
import { coloured } from '../../mt/report/chart.js';
import { compareOnSet } from '../../mt/report/comparison.js';
import type { SetComparison } from '../../mt/report/report.js';
import { hashValue } from '../../store/hash.js';
import type { Store } from '../../store/store.js';
import type { Findings } from '../../workflows/run-state.js';
import { textSettings } from '../../workflows/system.js';
import { cached } from '../stage.js';

/** Raised whenever a comparison would come out otherwise for the same translations. */
const VERSION = 1;

/** One for each test set on which a system has been scored. They are stored, since a report is often written again. */
export async function compareRun(store: Store, findings: Findings): Promise<SetComparison[]> {
  const { scoring, systems: planned, baseline = Object.keys(planned)[0] } = findings.recipe;
  const text = textSettings(findings.recipe);
  const comparisons: SetComparison[] = [];
  for (const [name, test] of Object.entries(findings.tests)) {
    const systems = coloured(Object.keys(planned)).flatMap((series) => {
      const models = findings.systems.filter(
        (model) => model.name === series.name && Object.hasOwn(model.scores, name),
      );
      const hashes = models.map(({ translations }) => translations[name]);
      return models.length > 0 ? { ...series, seeds: models.map(({ seed }) => seed), hashes } : [];
    });
    if (systems.length === 0) continue;
    const { trainingText } = findings;
    const inputs = { name, test, systems, text, scoring, baseline, trainingText };
    const { files } = await cached(store, hashValue({ name: 'compare', version: VERSION, inputs }), async (out) => {
      const set = await store.scratch.use(async (folder) => readHeldOutSet(await store.checkOut(test, folder), text));
      const read = (hashes: string[]): Promise<string[][]> =>
        Promise.all(hashes.map(async (hash) => readLines(await store.fetch(hash))));
      const translated = await Promise.all(
        systems.map(async (system) => ({ ...system, outputs: await read(system.hashes) })),
      );
      const options = { text, scoring, baseline, trainingText: trainingText && (await store.fetch(trainingText)) };
      const comparison = await compareOnSet({ ...set, name, systems: translated }, options);
      await writeFile(join(out, 'file'), JSON.stringify(comparison));
    });
    comparisons.push(JSON.parse(await readFile(await store.fetch(files.file), 'utf8')));
  }
  return comparisons;
}
