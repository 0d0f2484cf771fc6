// Every rule by which a training pair is dropped. The recipe's schema, `clean` and the report all go by these tables.
import { fingerprint } from './fingerprint.js';
import type { FingerprintSet } from './fingerprint.js';
import { numbersDisagree } from './numbers.js';
import { isBlank } from './pair.js';
import type { Profile } from './profile.js';

/** What a rule may know beyond its pair. */
interface Memory {
  /** The wordings of the dev and test sets. */
  heldOut: Set<number>;
  /** The fingerprints of the pairs so far. */
  seen: FingerprintSet;
}

interface Rule {
  description: string;
  /** Whether it cannot be switched off. */
  required?: boolean;
  breaks(source: Profile, target: Profile, memory: Memory): boolean;
}

const eitherSide =
  (faulty: (side: Profile) => boolean): Rule['breaks'] =>
  (source, target) =>
    faulty(source) || faulty(target);

/** A lone `<unk>` or `<s>...</s>` is text, so a tag counts only if it closes, has attributes or stands alone. */
const MARKUP =
  /< ?\/ ?(?!s ?>)[a-z][\w:-]* ?>|< ?[a-z][\w:-]*(?: [\w:-]+ ?=[^<>]*| ?\/ ?)>|< ?(?:br|hr|p|li) ?>|\{\{|\[\[/i;

/** Marks that a short segment, such as "No!" in quotes, may have beyond its letters. */
const SPARE_MARKS = 2;

/** In the order in which they are tried. */
export const CLEANING_RULES: Record<string, Rule> = {
  empty: {
    description: 'Drop pairs with a blank side.',
    required: true,
    breaks: eitherSide(({ text }) => isBlank(text)),
  },
  markup: {
    description: 'Drop pairs with HTML, XML or wiki markup.',
    breaks: eitherSide(({ text }) => MARKUP.test(text)),
  },
  nonText: {
    description: 'Drop pairs with a side that is mostly not letters.',
    breaks: eitherSide(({ letters, numbers, others }) => letters === 0 || numbers + others > letters + SPARE_MARKS),
  },
  untranslated: {
    description: 'Drop pairs with the same text on both sides.',
    breaks: (source, target) => source.wording === target.wording,
  },
  wrongScript: {
    description: "Drop pairs with a side that is hardly in its language's script.",
    breaks: eitherSide(({ letters, native }) => native < letters / 4),
  },
  numbers: {
    description: 'Drop pairs whose sides give different numbers.',
    breaks: (source, target) => source.numbers > 0 && target.numbers > 0 && numbersDisagree(source.text, target.text),
  },
  overlap: {
    description: 'Drop pairs with a side that is in a dev or test set.',
    required: true,
    breaks: (source, target, { heldOut }) => heldOut.has(source.wording) || heldOut.has(target.wording),
  },
  duplicate: {
    description: 'Drop every repeat of a pair.',
    breaks: (source, target, { seen }) => !seen.add(fingerprint([source.text, target.text])),
  },
};

/** The names of the cleaning rules that are not switched off, in order. */
export function activeRules(switches: Record<string, boolean | undefined>): string[] {
  return Object.keys(CLEANING_RULES).filter((name) => switches[name] !== false);
}

interface LengthRule {
  description: string;
  /** The lengths are in tokens. */
  breaks(shorter: number, longer: number, limits: { maxLength: number; ratio: number }): boolean;
}

/** Added to both lengths before they are compared, since one word often takes four to translate. */
const RATIO_SLACK = 2;

/** These come after cleaning and tokenising, in this order. */
export const LENGTH_RULES: Record<string, LengthRule> = {
  maxLength: {
    description: 'Drop pairs with too many tokens on a side.',
    breaks: (_, longer, { maxLength }) => longer > maxLength,
  },
  ratio: {
    description: 'Drop pairs with one side far longer than the other.',
    breaks: (shorter, longer, { ratio }) => shorter === 0 || longer + RATIO_SLACK > ratio * (shorter + RATIO_SLACK),
  },
};
