// The output of Moses' `tokenizer.perl -l en -no-escape`, oddities included.

/** The words after which Moses leaves a stop in place, besides single capitals. */
const KEEPS_STOP = new Set(
  `Adj Adm Adv Asst Bart Bldg Brig Bros Capt Cmdr Col Comdr Con Corp Cpl DR Dr Drs Ens Gen Gov Hon Hr Hosp Insp Lt MM MR
  MRS MS Maj Messrs Mlle Mme Mr Mrs Ms Msgr Op Ord Pfc Ph Prof Pvt Rep Reps Res Rev Rt Sen Sens Sfc Sgt Sr St Supt Surg
  v vs i.e rev e.g Rs Nos Nr Jan Feb Mar Apr Jun Jul Aug Sep Oct Nov Dec`.split(/\s+/),
);
const KEEPS_STOP_BEFORE_NUMBER = new Set(['No', 'Art', 'pp']);

/** Stands between the dots of a run while single stops are dealt with. Control characters are gone by then. */
const GUARD = '\x01';

/**
 * The order matters, and so does each match's taking its neighbours with it: that is why Moses leaves some of the
 * marks in `a,,b` or `rock'n'roll` unsplit.
 */
const SPLITS: [RegExp, string][] = [
  [/(\P{N}),/gu, '$1 , '],
  [/,(\P{N})/gu, ' , $1'],
  [/(\p{N}),$/u, '$1 ,'],
  [/(\P{Alpha})'(\P{Alpha})/gu, "$1 ' $2"],
  [/([^\p{Alpha}\p{N}])'(\p{Alpha})/gu, "$1 ' $2"],
  [/(\p{Alpha})'(\P{Alpha})/gu, "$1 ' $2"],
  [/(\p{Alpha})'(\p{Alpha})/gu, "$1 '$2"],
  [/(\p{N})'s/gu, "$1 's"],
];

export function tokenizeAsMoses(text: string): string {
  if (!/\P{White_Space}/u.test(text)) return text;
  const spaced = text
    .replace(/\p{White_Space}/gu, ' ')
    .replace(/[^ -\u{10FFFF}]/gu, '')
    .replace(/ +/g, ' ')
    .replace(/^ | $/g, '')
    .replace(/[^\p{Alpha}\p{Nd} .'`,-]/gu, ' $& ')
    .replace(/\.{2,}/g, (dots, at, all) => ` ${GUARD.repeat(dots.length)}${at + dots.length < all.length ? ' ' : ''}`);
  const words = SPLITS.reduce((split, [from, to]) => split.replace(from, to), spaced).split(' ');
  while (words.at(-1) === '') words.pop();
  return words
    .map((word, i) =>
      word.length > 1 && word.endsWith('.') && !keepsStop(word.slice(0, -1), words[i + 1])
        ? `${word.slice(0, -1)} .`
        : word,
    )
    .filter(Boolean)
    .join(' ')
    .replace(/\.'$/, " . ' ")
    .replaceAll(GUARD, '.');
}

function keepsStop(stem: string, next: string | undefined): boolean {
  if (next === undefined) return false;
  if (KEEPS_STOP.has(stem) || /^[A-Z]$/.test(stem) || /^\p{Lowercase}/u.test(next)) return true;
  return (stem.includes('.') && /\p{Alpha}/u.test(stem)) || (KEEPS_STOP_BEFORE_NUMBER.has(stem) && /^\d/.test(next));
}
