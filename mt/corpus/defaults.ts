// Kept apart from the schemas in options.ts, since loading zod would double the time that `clean` takes to start.

export const LENGTH_LIMITS = { maxLength: 100, ratio: 3 };

/** The cleaning rules that can be switched off. */
export const OPTIONAL_RULES = {
  markup: 'Drop pairs with HTML, XML or wiki markup.',
  nonText: 'Drop pairs with a side that is mostly not letters.',
  untranslated: 'Drop pairs with the same text on both sides.',
  wrongScript: "Drop pairs with a side that is hardly in its language's script.",
  numbers: 'Drop pairs whose sides give different numbers.',
  duplicate: 'Drop every repeat of a pair.',
};
