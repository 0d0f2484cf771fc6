import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { activeRules, LENGTH_RULES } from '../../mt/corpus/rules.js';
import { readDropped } from '../../mt/report/dropped.js';
import { renderReport } from '../../mt/report/page/index.js';
import type { Curve, Report } from '../../mt/report/report.js';
import type { SetResults } from '../../mt/report/results.js';
import { slug } from '../../mt/slug.js';
import { moveFile } from '../../store/disk.js';
import { readRatingSummaries } from '../../store/ratings.js';
import { Store } from '../../store/store.js';
import type { Findings } from '../../workflows/run-state.js';
import { compareRun } from './comparisons.js';
import { reportPath } from './copies.js';
import { writeCurve } from './curves.js';
import { sampleSentence } from './sample.js';

/** Where a run stands. `curves` are from its trainings, which may have no finished model to show yet. */
export type Standing = Pick<Report, 'state' | 'failure' | 'curves'>;

/** The rules that have been applied, in the order in which they are tried. */
function appliedRules({ recipe, dropped }: Findings): string[] {
  const stages = [activeRules(recipe.prepare.rules), Object.keys(LENGTH_RULES)];
  return stages.slice(0, Object.keys(dropped).length).flat();
}

/** Writes a run's report.html, in place of any earlier one. It takes a home, not a store, to be callable in a subprocess. */
export async function writeReport(home: string, findings: Findings, standing: Standing): Promise<{ report: string }> {
  const store = new Store(home);
  const { run, systems } = findings;
  const comparisons = await compareRun(store, findings);
  const curves = await Promise.all(
    systems.map(async ({ name, seed, validations }): Promise<Curve> => {
      return { name, seed, validations: JSON.parse(await readFile(await store.fetch(validations), 'utf8')) };
    }),
  );
  const unfinished = (curve: Curve): boolean =>
    !systems.some(({ name, seed }) => name === curve.name && seed === curve.seed);
  const all = [...curves, ...standing.curves.filter(unfinished)];
  for (const { name, seed, validations } of all) await writeCurve(store, `${run}.${slug(name)}.${seed}`, validations);
  const logs = await Promise.all(Object.values(findings.dropped).map((hash) => store.fetch(hash)));
  const page = renderReport({
    ...findings,
    ...standing,
    comparisons,
    curves: all,
    dropped: await readDropped(logs, appliedRules(findings)),
    sample: comparisons[0] && (await sampleSentence(store, systems, comparisons[0].sentences)),
    ratings: await readRatingSummaries(store, run),
  });
  const report = reportPath(home, run);
  await store.scratch.use(async (folder) => {
    await writeFile(join(folder, 'page'), page);
    await moveFile(join(folder, 'page'), report);
  });
  return { report };
}

export async function resultsOf(home: string, findings: Findings): Promise<SetResults[]> {
  return (await compareRun(new Store(home), findings)).map(({ results }) => results);
}
