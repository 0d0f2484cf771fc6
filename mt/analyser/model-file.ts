import { readFile, writeFile } from 'node:fs/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import { InputError } from '../errors.js';
import { checkVersion } from '../io/version.js';
import type { LanguageCode } from '../text/languages.js';
import type { EditScript } from './lemmatiser.js';
import type { Guesses } from './lexicon.js';
import type { Tag } from './tagset.js';

/** The weights mean nothing without the features that they were trained on: changing those changes the version. */
const VERSION = 1;
const SIGNATURE = /^dubhashi-analyser (\d+)\n/;

export interface Model {
  lang: LanguageCode;
  tags: Tag[];
  /** The lexicon, as `packEntries` gives it. */
  forms: string;
  readings: string;
  guesses: Guesses;
  scripts: EditScript[];
  weights: [pos: Int8Array, morphology: Int8Array, lemma: Int8Array];
}

/** The file is a line with the version and then, gzipped, a line of JSON and the weights. */
export async function writeModel(path: string, { weights, ...tables }: Model): Promise<void> {
  const json = JSON.stringify({ ...tables, sizes: weights.map(({ length }) => length) });
  const body = Buffer.concat([Buffer.from(json + '\n'), ...weights.map((table) => new Uint8Array(table))]);
  await writeFile(path, [`dubhashi-analyser ${VERSION}\n`, gzipSync(body)]).catch(cannot('write', path));
}

export async function readModel(path: string): Promise<Model> {
  const file = await readFile(path).catch(cannot('read', path));
  const signature = SIGNATURE.exec(file.toString('latin1', 0, 32));
  if (!signature) throw new InputError(`${path}: not an analyser; "dubhashi analyser train" makes one from a treebank`);
  checkVersion(path, signature[1], VERSION);
  let body: Buffer;
  try {
    body = gunzipSync(file.subarray(signature[0].length), { chunkSize: 2 ** 22 });
  } catch {
    throw new InputError(`${path}: this analyser is damaged or cut short`);
  }
  let offset = body.indexOf('\n') + 1;
  const { sizes, ...tables } = JSON.parse(body.toString('utf8', 0, offset));
  const weights = sizes.map((size: number) => {
    offset += size;
    // A copy, which is aligned for reading 32 bits at a time.
    return new Int8Array(body.subarray(offset - size, offset));
  });
  return { ...tables, weights };
}

function cannot(verb: string, path: string): (error: Error) => never {
  return (error) => {
    throw new InputError(`${path}: cannot ${verb} the analyser (${error.message.split(',')[0]})`);
  };
}
