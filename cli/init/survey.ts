// Sorting a user's files into the parts of a recipe, by their names and their first lines.
import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { detect } from '../../mt/corpus/formats/detect.js';
import { languageInName, wordsOf } from '../../mt/corpus/identify.js';
import type { Languages } from '../../mt/corpus/pair.js';
import { matchSides } from '../../mt/corpus/sides.js';
import { NOT_CORPUS } from '../../mt/corpus/unpack.js';
import { InputError } from '../../mt/errors.js';

const TREEBANK = /\.(conllu?|ssf)(\.gz)?$/i;
const BOTH_LANGUAGES = /\.(tsv|csv|jsonl|tmx|parquet|zip|tgz|tar\.gz)(\.gz)?$/i;
/** These can have a language in their names too. */
const NEVER_TEXT = /\.(ya?ml|json|md|html|pdf|bin|tar|arpa|codes|log|sh|py)$/i;

const PART_WORDS = {
  monolingual: /^mono(lingual)?$/,
  dev: /^((news)?dev(set)?|val|valid|validation|tune|tuning)$/,
  test: /^((news|dev)?test(set)?|testing|tst|eval)$/,
  train: /^train(set|ing)?$/,
};
type Part = keyof typeof PART_WORDS;

/** One file with both languages; or a source file, then its references. */
export type Corpus = string[];

export interface Survey extends Record<Exclude<Part, 'monolingual'>, Corpus[]> {
  monolingual: string[];
  treebank: Record<'train' | 'dev', string[]>;
}

function filesAt(path: string): string[] {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new InputError(`there is no file or folder ${path}`);
  if (!found.isDirectory()) return [path];
  const isData = (name: string): boolean =>
    TREEBANK.test(name) || BOTH_LANGUAGES.test(name) || (!NEVER_TEXT.test(name) && languageInName(name) !== undefined);
  const names = readdirSync(path).filter((name) => !NOT_CORPUS.test(name) && isData(name));
  const files = names.sort().map((name) => join(path, name));
  return files.filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}

function partIn(name: string): Part | undefined {
  const words = wordsOf(name);
  return (Object.keys(PART_WORDS) as Part[]).find((part) => words.some((word) => PART_WORDS[part].test(word)));
}

async function holdsBoth(path: string, alone: boolean, { source, target }: Languages): Promise<boolean> {
  if (BOTH_LANGUAGES.test(path) || path.endsWith('.gz')) return BOTH_LANGUAGES.test(path);
  const { format } = await detect({ name: path, path }, alone ? 'whole' : 'either', {
    codes: [source, target],
    skipped: 0,
  });
  return format !== 'lines' && format !== 'sgm';
}

async function corporaIn(files: string[], languages: Languages): Promise<Corpus[]> {
  const corpora: Corpus[] = [];
  const sides = [];
  for (const path of files) {
    if (await holdsBoth(path, files.length === 1, languages)) corpora.push([path]);
    else sides.push({ name: path, path });
  }
  const matched = sides.length > 0 ? await matchSides(sides, [languages.source, languages.target]) : [];
  return [...corpora, ...matched.map((documents) => documents.map(({ path }) => path))];
}

/** `paths` are files, and folders to look in. */
export async function survey(paths: string[], languages: Languages): Promise<Survey> {
  const files = [...new Set(paths.flatMap(filesAt))];
  // A folder's name counts only beside another: ~/test/corpus.hi is no test set, but dev/hi.txt is a dev set.
  const byFolder = new Set(files.filter((file) => !TREEBANK.test(file)).map(dirname)).size > 1;
  const partOf = (file: string): Part =>
    partIn(basename(file)) ?? (byFolder ? partIn(basename(dirname(file))) : undefined) ?? 'train';
  const among = (list: string[], part: Part): string[] => list.filter((file) => partOf(file) === part);
  const notIn = (code: string) => (file: string) => languageInName(basename(file)) !== code;
  const texts = files.filter((file) => !TREEBANK.test(file));
  const treebanks = files.filter((file) => TREEBANK.test(file)).filter(notIn(languages.target));
  return {
    train: await corporaIn(among(texts, 'train'), languages),
    dev: await corporaIn(among(texts, 'dev'), languages),
    test: await corporaIn(among(texts, 'test'), languages),
    monolingual: among(texts, 'monolingual').filter(notIn(languages.source)),
    treebank: { train: among(treebanks, 'train'), dev: among(treebanks, 'dev') },
  };
}
