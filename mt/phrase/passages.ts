// From the words of a line to what a search takes.
import type { SourceLine } from '../model/source-reader.js';
import type { Word } from '../model/words.js';
import type { Preferences } from '../preorder/preferences.js';
import type { LanguageCode } from '../text/languages.js';
import { cutPoints } from '../text/passages.js';
import { isAddress, isForeign } from '../text/verbatim.js';
import type { Source, Vocabularies } from './decoder/tables.js';
import { MAX_PASSAGE } from './limits.js';
import { UNKNOWN } from './vocabulary.js';

/** A stretch of a line that is translated in one piece. Each position of the search is one unit. */
export interface Passage {
  /** A word, or neighbours that are all copied, such as a foreign name: these move as one. */
  units: Word[][];
  source: Source;
}

export function toPassages(
  { words, preferences }: SourceLine,
  vocabularies: Vocabularies,
  lang: LanguageCode,
): Passage[] {
  // Addresses, markup and words in another script are copied, whatever the corpus happened to link them to.
  const idOf = ({ token }: Word): number =>
    isAddress(token) || isForeign(token, lang) ? UNKNOWN : vocabularies.source.id(token.toLowerCase());
  const ids = new Map(words.map((word) => [word, idOf(word)]));
  const all = joinRuns(words, (word) => ids.get(word) === UNKNOWN);
  const positions: number[] = [];
  preferences?.order.forEach((index, position) => (positions[index] = position));
  const tokens = all.map(([{ token }]) => token);
  return cutPoints(tokens, MAX_PASSAGE).map(([start, end]) => {
    const units = all.slice(start, end);
    const source: Source = {
      words: units.map(([first]) => ids.get(first) as number),
      copies: units.map(([first]) => vocabularies.languageModel.id(first.form)),
    };
    const placeOf = (unit: Word[]): number =>
      unit.reduce((first, { index }) => Math.min(first, positions[index]), Infinity);
    return { units, source: { ...source, order: preferences && orderScores(preferences, units.map(placeOf)) } };
  });
}

/** Words that were written side by side and are all `copied` are gathered where the first of them is read. */
function joinRuns(words: Word[], copied: (word: Word) => boolean): Word[][] {
  const unitOf = new Map<Word, Word[]>();
  let unit: Word[] = [];
  for (const word of words.toSorted((a, b) => a.index - b.index)) {
    if (unit.length === 0 || !copied(word) || !copied(unit[0])) unit = [];
    unit.push(word);
    unitOf.set(word, unit);
  }
  return [...new Set(words.map((word) => unitOf.get(word) as Word[]))];
}

/** `places` has each unit's position in the preorderer's order. */
function orderScores(preferences: Preferences, places: number[]): NonNullable<Source['order']> {
  const { length } = places;
  const [precedence, adjacency] = [new Float32Array(length * length), new Float32Array((length + 1) * length)];
  for (let word = 0; word < length; word++) {
    for (let skipped = 0; skipped < word; skipped++) {
      precedence[word * length + skipped] = preferences.precedence(places[word], places[skipped]);
    }
    for (let lastEnd = 0; lastEnd <= length; lastEnd++) {
      const previous = lastEnd > 0 ? places[lastEnd - 1] : places[0] - 1;
      if (lastEnd !== word) adjacency[lastEnd * length + word] = preferences.adjacency(previous, places[word]);
    }
  }
  return { precedence, adjacency };
}
