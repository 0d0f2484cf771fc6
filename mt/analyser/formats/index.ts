import { conll } from './conll.js';
import { factored } from './factored.js';
import { ssf } from './ssf.js';

/** In the order in which they are tried on a file. */
export const FORMATS = { ssf, conllu: conll, factored };

export type FormatName = keyof typeof FORMATS;
