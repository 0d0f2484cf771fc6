import type { LanguageCode } from './languages.js';
import type { Simplification } from './simplify.js';

/** What a system does to text before it translates, and what its references therefore need. */
export interface TextSettings extends Simplification {
  source: LanguageCode;
  target: LanguageCode;
}
