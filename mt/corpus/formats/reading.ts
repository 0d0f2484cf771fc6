import type { LanguageCode } from '../../text/languages.js';
import type { Source } from '../options.js';

/** What a format's reader is asked for, and where it counts what it leaves out. */
export interface Reading extends Pick<Source, 'format' | 'columns'> {
  /** The source and the target, or the one language of monolingual text. */
  codes: LanguageCode[];
  /** Units that lack one of the languages. */
  skipped: number;
}

/** A segment is one line: a break inside a cell or an element becomes a space. */
export function oneLine(text: string): string {
  return (
    text.includes('\n')
      ? text
          .split('\n')
          .map((line) => line.trim())
          .filter(Boolean)
          .join(' ')
      : text
  ).trim();
}
