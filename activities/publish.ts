import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readLines } from '../mt/io/lines.js';
import { spread } from '../mt/report/comparison.js';
import { hashValue } from '../store/hash.js';
import type { Store } from '../store/store.js';
import type { Findings, RunResult, SystemFindings } from '../workflows/run-state.js';
import { slug } from '../workflows/slug.js';
import { withHeartbeat } from './heartbeat.js';
import { Subprocess } from './subprocess.js';

const SAMPLES = 10;

export interface Sample {
  source: string;
  translation: string;
  reference: string;
}

/** Copies a run's models, translations and dropped pairs to where a user can reach them, and writes its report. */
export function publishActivity(store: Store) {
  /** Lines spread evenly over the first test set. */
  async function samples({ tests }: Findings, { translations }: SystemFindings): Promise<Sample[]> {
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

  return (findings: Findings): Promise<RunResult> =>
    withHeartbeat('report', async (_pulse, signal) => {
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
      const written = await store.scratch.use(async (out) => {
        const all = await Promise.all(findings.systems.map((system) => samples(findings, system)));
        await writeFile(join(out, 'samples.json'), JSON.stringify(all));
        return store.commit(out);
      });
      await store.publish({ ...files, ...written }, 'runs', run);

      const writer = new Subprocess<typeof import('./report/write.js')>('activities/report/write');
      signal.addEventListener('abort', () => void writer.stop());
      const { report, results } = await writer
        .call('writeReport', [store.home, findings, { state: 'completed', curves: [] }])
        .finally(() => writer.stop());
      return { run, report, synthetic, stages, systems, results };
    });
}
