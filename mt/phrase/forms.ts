// The forms in which the phrase-based engine stores tokens. A token that is removed becomes ''.
import type { TextSettings } from '../text/settings.js';
import { simplifyToken } from '../text/simplify.js';
import { Truecaser } from './casing.js';

export type Forms = (tokens: string[]) => string[];

/** Case tells little about how a source word translates, and would split its counts. */
export function sourceForms(text: TextSettings): Forms {
  const settings = { ...text, lowercase: true };
  return (tokens) => tokens.map((token) => simplifyToken(token, settings));
}

/** `file` is the tokenised target side of the corpus. */
export async function targetForms(text: TextSettings, file: string): Promise<{ forms: Forms; truecaser?: Truecaser }> {
  const truecaser = text.lowercase ? undefined : await Truecaser.learn(file);
  const forms: Forms = (tokens) => (truecaser?.apply(tokens) ?? tokens).map((token) => simplifyToken(token, text));
  return { forms, truecaser };
}
