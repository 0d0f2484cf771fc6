import { explain } from '../../mt/engines/explain.js';
import type { Explanation } from '../../mt/engines/explain.js';
import type { SampleSentence, Sentences } from '../../mt/report/report.js';
import type { Artifact } from '../../store/artifact.js';
import type { Store } from '../../store/store.js';
import type { SystemFindings } from '../../workflows/run-state.js';

/** Long enough to show reordering, and short enough to take in at a glance. */
const WORDS = 10;

/** How each system's first model reads the test sentence that is nearest to the right length. */
export async function sampleSentence(
  store: Store,
  models: SystemFindings[],
  { sources, references, systems }: Sentences,
): Promise<SampleSentence> {
  const misfits = sources.map((source) => (source.trim() ? Math.abs(source.split(' ').length - WORDS) : Infinity));
  const line = misfits.indexOf(Math.min(...misfits));
  const read = (model: Artifact): Promise<Explanation> =>
    store.scratch.use(async (folder) => explain(await store.checkOut(model, folder), sources[line]));
  const sample: SampleSentence = { source: sources[line], reference: references[0][line], systems: [] };
  // One at a time, since a model can be large.
  for (const { name, translations } of systems) {
    const [{ model }] = models.filter((found) => found.name === name);
    sample.systems.push({ name, translation: translations[line], explanation: await read(model) });
  }
  return sample;
}
