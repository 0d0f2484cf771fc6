import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { sourceFile, targetFile } from '../../mt/corpus/folder.js';
import { alignFiles } from '../../mt/phrase/align/align.js';
import type { Progress } from '../../mt/progress.js';
import { pharaohText } from '../../mt/text/pharaoh.js';

export async function run(
  { corpus }: { corpus: string },
  _: object,
  out: string,
  progress: Progress,
): Promise<{ summary: string; seconds: number }> {
  const alignments = await alignFiles([sourceFile(corpus), targetFile(corpus)], progress);
  await pipeline(pharaohText(alignments), createWriteStream(join(out, 'file')));
  return { summary: 'both ways, joined by grow-diag-final-and', seconds: process.uptime() };
}
