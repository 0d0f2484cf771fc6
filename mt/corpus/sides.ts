// Matching files that each hold one language, where the user has not said which is which.
import { InputError } from '../errors.js';
import { language } from '../text/languages.js';
import type { LanguageCode } from '../text/languages.js';
import { linesOf } from './document.js';
import type { Document } from './document.js';
import { languageCalled, languageInName, languageOfText, wordsOf } from './identify.js';

interface Side<D> {
  document: D;
  code?: LanguageCode;
}

/** Words by which the names of two matching files differ, besides their languages. */
const SIDE_WORDS = new Set(['src', 'source', 'ref', 'tgt', 'trg', 'target', 'deva', 'latn', 'in', 'us', 'gb']);

const ownName = ({ name, member }: Document): string => member ?? name;

/** The language in a file's name, or else in its folder's. */
export function namedLanguage(document: Document): LanguageCode | undefined {
  const [file, folder = ''] = ownName(document).split('/').reverse();
  return languageInName(file) ?? languageCalled(folder.toLowerCase());
}

/** Groups files into corpora, each a source and then its references. */
export async function matchSides<D extends Document>(documents: D[], codes: LanguageCode[]): Promise<D[][]> {
  const sides = await identify(documents, codes);
  const inLanguage = (group: Side<D>[], code: LanguageCode): D[] =>
    group.filter((side) => side.code === code).map(({ document }) => document);
  if (codes.length === 1) return inLanguage(sides, codes[0]).map((document) => [document]);

  // Shards keep their numbers and references lose them; files with unlike names can only be one corpus.
  const stems = [(side: Side<D>) => stem(side), (side: Side<D>) => stem(side).replace(/ ?\d+$/, ''), () => ''];
  for (const key of stems) {
    const groups = [...new Set(sides.map(key))].map((value) => {
      const group = sides.filter((side) => key(side) === value);
      return codes.map((code) => inLanguage(group, code));
    });
    if (groups.every(([sources, targets]) => Math.min(sources.length, targets.length) === 1)) {
      return groups.map(([[source], targets]) => [source, ...targets]);
    }
  }
  const names = documents.slice(0, 20).map(({ name }) => name);
  throw new InputError(
    `cannot tell which of these files belong together: ${names.join(', ')}; give one corpus's files, or choose an archive's with --member (member in a recipe)`,
  );
}

function stem({ document }: Side<Document>): string {
  return wordsOf(ownName(document))
    .filter((word) => !languageCalled(word) && !SIDE_WORDS.has(word))
    .join(' ');
}

/** Goes by names where they settle it, so that swapped content is noticed; otherwise by script. */
async function identify<D extends Document>(documents: D[], codes: LanguageCode[]): Promise<Side<D>[]> {
  const missing = (sides: Side<D>[]): LanguageCode | undefined =>
    codes.find((code) => !sides.some((side) => side.code === code));
  // An archive also holds ids, alignments and other languages.
  const named = documents
    .map((document) => ({ document, code: namedLanguage(document) }))
    .filter(({ document, code }) => code !== undefined || document.member === undefined);
  if (named.every(({ code }) => code) && !missing(named)) return named;

  const sides: Side<D>[] = [];
  for (const document of documents) sides.push({ document, code: await writtenLanguage(document, codes) });
  const absent = missing(sides);
  if (absent) {
    const names = documents.slice(0, 20).map(({ name }) => name);
    const hint = codes.length > 1 ? '; give a file for each language, or one with a column for each' : '';
    throw new InputError(`${names.join(', ')}: no ${language(absent).name} side was found${hint}`);
  }
  const stray = sides.find(({ document, code }) => !code && document.member === undefined);
  if (stray) throw new InputError(`${stray.document.name}: holds no text in either language`);
  return sides.filter(({ code }) => code);
}

async function writtenLanguage(document: Document, codes: LanguageCode[]): Promise<LanguageCode | undefined> {
  for await (const lines of linesOf(document)) {
    // SGM's tags are Latin in any language.
    const code = languageOfText(lines.join(' ').replace(/<[^<>]*>/g, ''), codes);
    if (code) return code;
  }
  return undefined;
}
