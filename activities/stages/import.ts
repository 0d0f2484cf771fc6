import { join } from 'node:path';
import { CORPORA } from '../../mt/corpus/catalogue.js';
import { importCorpus } from '../../mt/corpus/import.js';
import { locationsOf } from '../../mt/corpus/locations.js';
import type { Source } from '../../mt/corpus/options.js';
import type { Languages } from '../../mt/corpus/pair.js';
import { count, whole } from '../../mt/format.js';
import type { Progress } from '../../mt/progress.js';

/** `files` are the downloads of the source's locations, in their order. */
export async function run(
  { files }: { files: string[] },
  { source, languages }: { source: Source; languages: Languages | Pick<Languages, 'target'> },
  out: string,
  progress: Progress,
): Promise<{ summary: string }> {
  const paths = Object.fromEntries(locationsOf(source).map(({ address }, i) => [address, join(files[i], 'file')]));
  const { pairs, references, skipped } = await importCorpus(source, languages, paths, out, progress);
  const unit = `${source.synthetic ? 'synthetic ' : ''}${'source' in languages ? 'pair' : 'line'}`;
  const notes = [
    references > 1 && `${references} references`,
    skipped > 0 && `${whole(skipped)} incomplete skipped`,
    source.catalogue && `licence: ${CORPORA[source.catalogue].licence}`,
  ];
  return { summary: [count(pairs, unit), ...notes].filter(Boolean).join(', ') };
}
