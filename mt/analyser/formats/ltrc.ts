// What LTRC's two formats, its CoNLL and SSF, have in common.

/** The features that are morphology, in the order of SSF's `af` attribute. */
export const LTRC_FEATURES = ['cat', 'gen', 'num', 'pers', 'case', 'vib', 'tam'];

/** Stands in a tree for a word that is not spoken. */
export const UNSPOKEN = 'NULL';

export function isLtrcMorph(morph: string): boolean {
  return /(^|\|)cat-/.test(morph);
}

/** Joins the values of `LTRC_FEATURES`: `cat-n|gen-m|num-sg|pers-3|case-o|vib-0|tam-0`. */
export function ltrcMorph(values: string[]): string {
  // The head of a chunk also lists the words that follow it (`vib-0_के_लिए`); only the first item is its own.
  return LTRC_FEATURES.map((name, i) => `${name}-${name === 'vib' ? values[i].split('_')[0] : values[i]}`).join('|');
}

/** The values of `LTRC_FEATURES` in a list such as `cat-n|gen-m|chunkId-NP`. */
export function ltrcValues(morph: string): string[] {
  const values = LTRC_FEATURES.map(() => '');
  for (const feature of morph.split('|')) {
    const dash = feature.indexOf('-');
    const name = feature.slice(0, dash);
    const i = LTRC_FEATURES.indexOf(name === 'gend' ? 'gen' : name);
    if (i >= 0) values[i] = feature.slice(dash + 1);
  }
  return values;
}
