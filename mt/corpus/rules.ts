import { numbersDisagree } from './numbers.js';
import type { Profile } from './profile.js';

type Rule = (source: Profile, target: Profile) => boolean;

const eitherSide =
  (faulty: (side: Profile) => boolean): Rule =>
  (source, target) =>
    faulty(source) || faulty(target);

const MARKUP = /<\/[a-z][\w:-]*>|<[a-z][\w:-]*(?: [\w:-]+=[^<>]*|\s?\/)>|<br>|\{\{|\[\[/i;

/** The rules that judge a pair by itself, in the order in which they are tried. */
export const PAIR_RULES = {
  empty: eitherSide(({ letters, digits, others }) => letters + digits + others === 0),
  markup: eitherSide(({ text }) => MARKUP.test(text)),
  nonText: eitherSide(({ letters, digits, others }) => letters < digits + others),
  untranslated: (source, target) => source.wording === target.wording,
  wrongScript: eitherSide(({ letters, native }) => native < letters / 4),
  numbers: (source, target) => source.digits > 0 && target.digits > 0 && numbersDisagree(source.text, target.text),
} satisfies Record<string, Rule>;
