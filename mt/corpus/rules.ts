import { numbersDisagree } from './numbers.js';
import { isBlank } from './pair.js';
import type { Profile } from './profile.js';

type Rule = (source: Profile, target: Profile) => boolean;

const eitherSide =
  (faulty: (side: Profile) => boolean): Rule =>
  (source, target) =>
    faulty(source) || faulty(target);

/** A lone `<unk>` or `<s>...</s>` is text, so a tag counts only if it closes, has attributes or stands alone. */
const MARKUP =
  /< ?\/ ?(?!s ?>)[a-z][\w:-]* ?>|< ?[a-z][\w:-]*(?: [\w:-]+ ?=[^<>]*| ?\/ ?)>|< ?(?:br|hr|p|li) ?>|\{\{|\[\[/i;

/** Marks that a short segment, such as "No!" in quotes, may have beyond its letters. */
const SPARE_MARKS = 2;

/** The rules that judge a pair by itself, in the order in which they are tried. */
export const PAIR_RULES = {
  empty: eitherSide(({ text }) => isBlank(text)),
  markup: eitherSide(({ text }) => MARKUP.test(text)),
  nonText: eitherSide(({ letters, numbers, others }) => letters === 0 || numbers + others > letters + SPARE_MARKS),
  untranslated: (source, target) => source.wording === target.wording,
  wrongScript: eitherSide(({ letters, native }) => native < letters / 4),
  numbers: (source, target) => source.numbers > 0 && target.numbers > 0 && numbersDisagree(source.text, target.text),
} satisfies Record<string, Rule>;
