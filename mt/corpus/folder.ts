// A corpus on disk: source.txt, target.txt and any further references, one segment a line;
// origin.txt, which traces each pair to its file and line; and corpus.json.
import { readFileSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LineWriter } from '../io/lines.js';
import { checkVersion } from '../io/version.js';
import { readInStep } from './aligned.js';
import type { Pair, PairBatches } from './pair.js';

const VERSION = 1;

export interface CorpusSize {
  pairs: number;
  references: number;
}

export const sourceFile = (folder: string): string => join(folder, 'source.txt');
export const targetFile = (folder: string): string => join(folder, 'target.txt');
const originFile = (folder: string): string => join(folder, 'origin.txt');
const sizeFile = (folder: string): string => join(folder, 'corpus.json');

function textFiles(folder: string, references: number): string[] {
  const further = Array.from({ length: references - 1 }, (_, i) => join(folder, `target.${i + 1}.txt`));
  return [sourceFile(folder), targetFile(folder), ...further].slice(0, references + 1);
}

export function corpusSize(folder: string): CorpusSize {
  const { version, pairs, references } = JSON.parse(readFileSync(sizeFile(folder), 'utf8'));
  checkVersion(sizeFile(folder), version, VERSION);
  return { pairs, references };
}

/** The target file, then any further references. */
export function referenceFiles(folder: string): string[] {
  return textFiles(folder, corpusSize(folder).references).slice(1);
}

/** Reads a corpus. `paths` puts other files, such as tokenised ones, in the place of its text. */
export async function* readCorpus(
  folder: string,
  paths = textFiles(folder, corpusSize(folder).references),
): AsyncGenerator<Pair[]> {
  let file = '';
  for await (const [origins, ...sides] of readInStep(originFile(folder), ...paths)) {
    yield origins.map((origin, i) => {
      const tab = origin.indexOf('\t');
      if (tab >= 0) file = JSON.parse(origin.slice(tab + 1));
      return { texts: sides.map((lines) => lines[i]), file, line: parseInt(origin, 10) };
    });
  }
}

/** Writes a corpus. Its first pair sets the number of references. */
export async function writeCorpus(folder: string, batches: PairBatches): Promise<CorpusSize> {
  await mkdir(folder, { recursive: true });
  const origins = await LineWriter.open(originFile(folder));
  const open = (references: number): Promise<LineWriter[]> =>
    Promise.all(textFiles(folder, references).map((path) => LineWriter.open(path)));
  let sides: LineWriter[] | undefined;
  let pairs = 0;
  let lastFile: string | undefined;
  // A file is named only where it changes, since an address can be longer than the pair.
  const origin = ({ file, line }: Pair): string =>
    file === lastFile ? `${line}` : `${line}\t${JSON.stringify((lastFile = file))}`;
  try {
    for await (const batch of batches) {
      if (batch.length === 0) continue;
      sides ??= await open(batch[0].texts.length - 1);
      await Promise.all([
        origins.write(batch.map(origin)),
        ...sides.map((side, i) => side.write(batch.map(({ texts }) => texts[i]))),
      ]);
      pairs += batch.length;
    }
    sides ??= await open(1);
  } finally {
    await Promise.all([origins, ...(sides ?? [])].map((writer) => writer.close()));
  }
  return writeSize(folder, { pairs, references: sides.length - 1 });
}

/** Starts a corpus of the same pairs as another, whose source and target the caller then writes. */
export async function copyOrigins(folder: string, outFolder: string): Promise<void> {
  await mkdir(outFolder, { recursive: true });
  await copyFile(originFile(folder), originFile(outFolder));
  await writeSize(outFolder, { ...corpusSize(folder), references: 1 });
}

async function writeSize(folder: string, size: CorpusSize): Promise<CorpusSize> {
  await writeFile(sizeFile(folder), JSON.stringify({ version: VERSION, ...size }));
  return size;
}
