// Finding each language's column in a table.
import { InputError } from '../../errors.js';
import { language } from '../../text/languages.js';
import type { LanguageCode } from '../../text/languages.js';
import { languageInName, languageOfText, wordsOf } from '../identify.js';
import type { Reading } from './reading.js';

/** The start of a table. */
interface Sample {
  name: string;
  header: string[];
  rows: string[][];
}

interface Column {
  index: number;
  title: string;
  cells: string[];
}

const ROLES = new Set(['source', 'target', 'src', 'tgt', 'trg', 'text', 'sentence', 'translation', 'input', 'output']);

/** Whether a header's cell is the column that the user asked for: `hi` also finds `translation.hi`. */
export function isTitled(title: string, wish: string): boolean {
  return `.${title.trim().toLowerCase()}`.endsWith(`.${wish.trim().toLowerCase()}`);
}

/** The source's column, then the target's and any further references', counted from 0. */
export function chooseColumns({ name, header, rows }: Sample, { codes, columns: wishes }: Reading): number[] {
  const width = Math.max(header.length, ...rows.map((row) => row.length));
  if (width < codes.length) throw new InputError(`${name}: has only one column; a corpus needs one for each language`);
  const all = Array.from({ length: width }, (_, index) => ({
    index,
    title: header[index] ?? '',
    cells: rows.map((row) => row[index]?.trim() ?? ''),
  }));
  const list = (columns: Column[]): string =>
    columns.map(({ index, title }) => (title ? `${index + 1} (${title})` : index + 1)).join(', ');

  function wished(wish: string | number): Column {
    const column = typeof wish === 'number' ? all[wish - 1] : all.find(({ title }) => isTitled(title, wish));
    if (!column) throw new InputError(`${name}: has no column ${wish}; its columns are ${list(all)}`);
    return column;
  }

  const candidates = codes.map((code) =>
    wishes?.[code] ? [wishes[code]].flat().map(wished) : candidatesFor(code, all),
  );
  return codes.flatMap((code, side) => {
    let columns = candidates[side];
    if (!wishes?.[code] && !areReferences(columns, code)) {
      const opposite = candidates.find((_, other) => other !== side);
      if (opposite?.length === 1) columns = translationsOf(opposite[0], columns);
      if (columns.length !== 1) {
        const problem =
          columns.length > 0 ? `columns ${list(columns)} could each be` : `none of columns ${list(all)} is`;
        throw new InputError(
          `${name}: ${problem} the ${language(code).name}; choose with --columns ${code}=N, or in a recipe columns: { ${code}: N }`,
        );
      }
    }
    return columns.slice(0, side === 0 ? 1 : undefined).map(({ index }) => index);
  });
}

/** The columns that a language's name is on, or else those of text in its script. */
function candidatesFor(code: LanguageCode, all: Column[]): Column[] {
  const inScript = ({ cells }: Column): boolean => languageOfText(cells.join(' '), [code]) === code;
  const titled = all.filter(({ title }) => languageInName(title) === code);
  if (titled.length > 0) return titled.some(inScript) ? titled.filter(inScript) : titled;
  // A column of labels, such as a domain or a language code, has a few values where the text has many.
  const variety = ({ cells }: Column): number => new Set(cells).size;
  const most = Math.max(...all.filter(({ cells }) => languageOfText(cells.join(' '), [code])).map(variety));
  const isLabels = (column: Column): boolean =>
    variety(column) * 3 <= most && variety(column) <= 20 && column.cells.every((cell) => !/\s/.test(cell));
  return all.filter((column) => inScript(column) && !isLabels(column));
}

/** Titles such as `en1` and `en2`, or `references.0` and `references.1`. */
function areReferences(columns: Column[], code: LanguageCode): boolean {
  const stems = new Set(columns.map(({ title }) => title.replace(/[\W_]*\d+$/, '')));
  const [stem] = stems;
  return stems.size === 1 && (languageInName(stem) === code || /^ref/i.test(stem));
}

/** The columns that could translate another: ids, credits and notes do not follow its lengths and numbers. */
function translationsOf(original: Column, columns: Column[]): Column[] {
  const fits = (a: string, b: string): boolean =>
    a.length <= 2.5 * b.length && b.length <= 2.5 * a.length && /\p{Nd}/u.test(a) === /\p{Nd}/u.test(b);
  const scores = columns.map(({ cells }) => cells.filter((cell, i) => cell && fits(cell, original.cells[i])).length);
  const best = Math.max(...scores);
  const likely = columns.filter((_, i) => scores[i] >= 0.6 * best);
  const titled = likely.filter(({ title }) => wordsOf(title).some((word) => ROLES.has(word)));
  return titled.length > 0 ? titled : likely;
}
