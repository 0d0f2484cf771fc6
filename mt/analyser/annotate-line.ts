import { language } from '../text/languages.js';
import { Analyser } from './analyser.js';
import type { Analysis } from './analysis.js';
import { writeColumns } from './columns.js';
import { FORMATS } from './formats/index.js';
import type { FormatName } from './formats/index.js';

export interface LineOptions {
  /** The path of the analyser. */
  analyser: string;
  /** `columns` is the pipeline's form. */
  format: FormatName | 'columns';
  /** `normalised` tokens are those of our own tokeniser. */
  text: 'raw' | 'tokenized' | 'normalised';
}

/** From a line of text to its annotation, which is printed beside the tokens as they were given. */
export function lineAnnotator(
  analyser: Pick<Analyser, 'lang' | 'analyse'>,
  { format, text }: LineOptions,
): (line: string, number?: number) => string {
  const { tokenize, normalize } = language(analyser.lang);
  const write =
    format === 'columns' ? (_: string[], analyses: Analysis[]) => writeColumns(analyses) : FORMATS[format].write;
  // Normalising may add a space to a token, or leave nothing of it.
  const normalForm = (token: string): string => normalize(token).replace(/\s/g, '') || token;
  return (line, number) => {
    const tokens = text === 'raw' ? tokenize(line) : (line.match(/\S+/g) ?? []);
    const normal = text !== 'tokenized' || normalize(line) === line;
    return write(tokens, analyser.analyse(normal ? tokens : tokens.map(normalForm)), number);
  };
}

/** The job that `mapLines` runs on each thread. */
export async function createMapper(options: LineOptions): Promise<(line: string) => string> {
  return lineAnnotator(await Analyser.load(options.analyser), options);
}
