import { createReadStream } from 'node:fs';
import { lineBatches } from '../io/lines.js';
import type { Progress } from '../progress.js';
import { inStep } from './aligned.js';
import { writeCorpus } from './folder.js';
import type { CorpusSize } from './folder.js';
import { displayAddress, locationOf } from './locations.js';
import type { Source } from './options.js';
import type { Languages, PairBatches } from './pair.js';
import { syntheticPairs } from './synthetic/index.js';

export interface ImportReport extends CorpusSize {
  skipped: number;
}

export async function importCorpus(
  source: Source,
  languages: Languages,
  paths: Record<string, string>,
  outFolder: string,
  progress?: Progress,
): Promise<ImportReport> {
  async function* pairs(): PairBatches {
    const codes = [languages.source, languages.target];
    if (source.synthetic) {
      const file = `synthetic/${source.synthetic}`;
      yield syntheticPairs(source.synthetic).map((pair, i) => ({
        texts: codes.map((c) => pair[c]),
        file,
        line: i + 1,
      }));
      return;
    }
    const streams = codes
      .flatMap((code) => source.files?.[code] ?? [])
      .map(locationOf)
      .map(({ address }) => {
        const name = displayAddress(address);
        return { name, batches: lineBatches({ name, stream: createReadStream(paths[address]) }) };
      });
    let line = 0;
    for await (const sides of inStep(streams)) {
      yield sides[0].map((_, i) => ({ texts: sides.map((side) => side[i]), file: streams[0].name, line: ++line }));
      progress?.(line);
    }
  }
  return { ...(await writeCorpus(outFolder, pairs())), skipped: 0 };
}
