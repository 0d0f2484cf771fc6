import { join } from 'node:path';
import { sourceFile, targetFile } from '../../mt/corpus/folder.js';
import { count } from '../../mt/format.js';
import { buildTable } from '../../mt/phrase/table/build.js';
import type { TableOptions } from '../../mt/phrase/table/build.js';
import type { Progress } from '../../mt/progress.js';

export async function run(
  { corpus, alignment }: { corpus: string; alignment: string },
  options: TableOptions,
  out: string,
  progress: Progress,
): Promise<{ summary: string; seconds: number }> {
  const files = { source: sourceFile(corpus), target: targetFile(corpus), alignment: join(alignment, 'file') };
  return { summary: count(await buildTable(files, options, out, progress), 'phrase pair'), seconds: process.uptime() };
}
