import { mkdir, mkdtemp, mkdtempDisposable } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../errors.js';
import { MAX_LINE_BYTES } from '../io/blocks.js';
import type { Progress } from '../progress.js';
import { language } from '../text/languages.js';
import type { LanguageCode } from '../text/languages.js';
import { CORPORA } from './catalogue.js';
import type { Document } from './document.js';
import { writeCorpus } from './folder.js';
import type { CorpusSize } from './folder.js';
import { detect } from './formats/detect.js';
import type { Detected } from './formats/detect.js';
import type { Reading } from './formats/reading.js';
import { displayAddress, locationOf, locationsOf } from './locations.js';
import type { Source } from './options.js';
import { isBlank } from './pair.js';
import type { Languages, PairBatches } from './pair.js';
import { corporaAmong, readPairs } from './read.js';
import { unpack } from './unpack.js';

export interface ImportReport extends CorpusSize {
  /** TMX units that lack one of the languages. */
  skipped: number;
}

/** A file to import. */
export interface CorpusFile {
  address: string;
  /** Where it was fetched to. */
  path: string;
  /** The members to read, if it is an archive. */
  member?: string;
  /** Its language, if it is known to hold just one. */
  code?: LanguageCode;
}

/**
 * Reads a recipe's corpus source into a corpus folder. `paths` has the local file of each of its addresses.
 * Given only a target language, it reads monolingual text, which becomes the folder's `sourceFile`.
 */
export async function importCorpus(
  source: Source,
  languages: Languages | Pick<Languages, 'target'>,
  paths: Record<string, string>,
  outFolder: string,
  progress?: Progress,
): Promise<ImportReport> {
  const codes = 'source' in languages ? [languages.source, languages.target] : [languages.target];
  if (source.synthetic) return { ...(await writeCorpus(outFolder, synthetic(source.synthetic, codes))), skipped: 0 };
  const member = source.member ?? (source.catalogue && CORPORA[source.catalogue].member);
  const files = source.files
    ? codes.flatMap((code) => addressesIn(source.files, code).map((address) => ({ address, code })))
    : locationsOf(source);
  const fetched = files.map((file) => ({ ...file, path: paths[file.address], member }));
  return importFiles(fetched, { ...source, codes }, outFolder, progress);
}

function addressesIn(files: Source['files'], code: LanguageCode): string[] {
  if (!files?.[code]) throw new InputError(`files has no entry for ${code}, the ${language(code).name} side`);
  return [files[code]].flat().map((file) => locationOf(file).address);
}

async function* synthetic(part: NonNullable<Source['synthetic']>, codes: LanguageCode[]): PairBatches {
  const { syntheticPairs } = await import('./synthetic/index.js');
  const file = `synthetic/${part}`;
  const pairs: Record<string, string>[] = syntheticPairs(part);
  const absent = codes.find((code) => !(code in pairs[0]));
  if (absent) throw new InputError(`the synthetic corpus has no ${language(absent).name}`);
  yield pairs.map((pair, i) => ({ texts: codes.map((code) => pair[code]), file, line: i + 1 }));
}

/** Reads files in any format, one corpus after another, into a corpus folder. */
export async function importFiles(
  files: CorpusFile[],
  { codes, format, columns }: Omit<Reading, 'skipped'>,
  outFolder: string,
  progress?: Progress,
): Promise<ImportReport> {
  const reading = { codes, format, columns, skipped: 0 };
  await mkdir(outFolder, { recursive: true });
  await using scratch = await mkdtempDisposable(join(outFolder, 'unpacked-'));
  const corpora = await findCorpora(files, reading, scratch.path);
  const size = await writeCorpus(outFolder, joined(corpora, reading, progress));
  return { ...size, skipped: reading.skipped };
}

async function findCorpora(files: CorpusFile[], reading: Reading, scratch: string): Promise<Detected[][]> {
  const { codes } = reading;
  const documents: (Document & { code?: LanguageCode })[] = [];
  for (const { address, path, member, code } of files) {
    const plain = await unpack({ name: displayAddress(address), path }, await mkdtemp(`${scratch}/`), member);
    if (code && plain.length > 1) {
      throw new InputError(
        `${displayAddress(address)}: holds ${plain.length} files; give an archive as file, not in files`,
      );
    }
    documents.push(...plain.map((document) => ({ ...document, code })));
  }
  const stated = files.every(({ code }) => code);
  const role = stated ? 'side' : documents.length === 1 ? 'whole' : 'either';
  const detected: (Detected & { code?: LanguageCode })[] = [];
  for (const document of documents) detected.push(await detect(document, role, reading));
  if (!stated) return corporaAmong(detected, reading);
  if (codes.length === 1) return detected.map((document) => [document]);
  // Of several translations into the source language, one is enough to translate from.
  return [[detected[0], ...detected.filter(({ code }) => code === codes[1])]];
}

async function* joined(corpora: Detected[][], reading: Reading, progress?: Progress): PairBatches {
  let [count, width] = [0, 0];
  for (const documents of corpora) {
    let empty = true;
    for await (const batch of readPairs(documents, reading)) {
      for (const { texts, file, line } of batch) {
        if (texts.length !== (width ||= texts.length)) {
          throw new InputError(
            `${file}: has ${texts.length - 1} references, but the files before it have ${width - 1}`,
          );
        }
        if (texts.some((text) => text.length * 3 > MAX_LINE_BYTES && Buffer.byteLength(text) > MAX_LINE_BYTES)) {
          throw InputError.at(file, line, `the segment is longer than the limit of ${MAX_LINE_BYTES >> 20} MiB`);
        }
        // A NUL would make the stored file look binary.
        for (let i = 0; i < texts.length; i++) texts[i] = texts[i].replaceAll('\0', ' ');
        empty &&= texts.every(isBlank);
      }
      yield batch;
      progress?.((count += batch.length));
    }
    if (empty) {
      const wanted = reading.codes.map((code) => language(code).name).join(' and ');
      throw new InputError(`${documents.map(({ name }) => name).join(' and ')}: no text in ${wanted} was found`);
    }
  }
}
