import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readLines } from '../mt/io/lines.js';
import { renderReport } from '../mt/report/page.js';
import type { Sample, SystemReport } from '../mt/report/page.js';
import { hashValue } from '../store/hash.js';
import type { Store } from '../store/store.js';
import type { Findings, RunResult, SystemFindings } from '../workflows/run-state.js';
import { slug } from '../workflows/slug.js';
import { withHeartbeat } from './heartbeat.js';

const SAMPLES = 10;

/** Copies a run's models, translations and dropped pairs to where a user can reach them, and writes its report. */
export function publishActivity(store: Store) {
  /** Lines spread evenly over the first test set. */
  async function samples({ tests }: Findings, { translations }: SystemFindings): Promise<Sample[]> {
    const [name] = Object.keys(translations);
    if (name === undefined) return [];
    const files = [tests[name]['source.txt'], translations[name], tests[name]['target.txt']];
    const [sources, outputs, references] = await Promise.all(files.map((hash) => readLines(store.path(hash))));
    const lines = new Set(Array.from({ length: SAMPLES }, (_, i) => Math.floor((i * sources.length) / SAMPLES)));
    return [...lines].map((i) => ({ source: sources[i], translation: outputs[i], reference: references[i] }));
  }

  async function describe(findings: Findings, system: SystemFindings): Promise<SystemReport> {
    const validations = JSON.parse(await readFile(store.path(system.validations), 'utf8'));
    return { ...system, validations, samples: await samples(findings, system) };
  }

  return (findings: Findings): Promise<RunResult> =>
    withHeartbeat('report', async () => {
      const { run, synthetic, stages } = findings;
      const folder = join(store.home, 'runs', run);
      const files = { ...findings.dropped };
      const systems: RunResult['systems'] = [];
      for (const { name, seed, model, trainSeconds, tokensPerSecond, scores, translations } of findings.systems) {
        const paths: Record<string, string> = {};
        for (const [set, hash] of Object.entries(translations)) {
          const file = `${slug(name)}.${seed}.${slug(set)}.txt`;
          files[file] = hash;
          paths[set] = join(folder, file);
        }
        const path = await store.publish(model, 'models', `${slug(name)}-${hashValue(model).slice(0, 12)}`);
        systems.push({ name, seed, model: path, trainSeconds, tokensPerSecond, scores, translations: paths });
      }
      const reports = await Promise.all(findings.systems.map((system) => describe(findings, system)));
      const written = await store.scratch.use(async (out) => {
        await writeFile(join(out, 'report.html'), renderReport({ ...findings, systems: reports }));
        await writeFile(join(out, 'samples.json'), JSON.stringify(reports.map(({ samples }) => samples)));
        return store.commit(out);
      });
      await store.publish({ ...files, ...written }, 'runs', run);
      return { run, report: join(folder, 'report.html'), synthetic, stages, systems };
    });
}
