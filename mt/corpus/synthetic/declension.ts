import type { Agreement, Count, Determiner, Noun, NounPhrase, Phrase } from './meaning.js';
import { word } from './word.js';
import type { Word } from './word.js';

/** Direct and oblique, by their names in Universal Dependencies' Hindi treebanks. */
type Case = 'Nom' | 'Acc';

type Head = Pick<Agreement, 'gender' | 'number'>;

const NUMERALS: Record<Exclude<Determiner, 'this'>, string> = { a: 'एक', two: 'दो', three: 'तीन', four: 'चार' };
const THIS = { Nom: { Sing: 'यह', Plur: 'ये' }, Acc: { Sing: 'इस', Plur: 'इन' } };

export function declineNoun({ hi, gender }: Noun, number: Count, nounCase: Case): string {
  const marked = gender === 'Masc' && hi.endsWith('ा');
  const stem = marked ? hi.slice(0, -1) : hi.replace(/ी$/, 'िय').replace(/ई$/, 'इय');
  if (number === 'Plur' && nounCase === 'Acc') return `${stem}ों`;
  if (marked) return number === 'Sing' && nounCase === 'Nom' ? hi : `${stem}े`;
  if (gender === 'Masc' || number === 'Sing') return hi;
  return stem === hi ? `${hi}ें` : `${stem}ाँ`;
}

/** Adjectives, genitives and participles in -ā agree; all others keep one form. */
function inflects(masculine: string): boolean {
  return masculine.endsWith('ा');
}

export function agree(masculine: string, { gender, number }: Head, headCase: Case = 'Nom'): string {
  if (!inflects(masculine) || (gender === 'Masc' && number === 'Sing' && headCase === 'Nom')) return masculine;
  // The glide of नया or खाया is not written before the other endings.
  if (masculine.endsWith('या')) return masculine.slice(0, -2) + (gender === 'Fem' ? 'ई' : 'ए');
  return masculine.slice(0, -1) + (gender === 'Fem' ? 'ी' : 'े');
}

export function modifier(masculine: string, tag: Word['xpos'], head: Head, headCase: Case, lemma = masculine): Word {
  const features = { Case: headCase, Gender: head.gender, Number: head.number };
  return word(agree(masculine, head, headCase), tag, lemma, inflects(masculine) ? features : {});
}

export function nounPhrase({ noun, number, determiner, owner, adjective }: NounPhrase, nounCase: Case): Word[] {
  const head = { gender: noun.gender, number };
  const features = { Case: nounCase, Number: number };
  const words: Word[] = owner ? genitive(owner, head, nounCase) : [];
  if (determiner === 'this') words.push(word(THIS[nounCase][number], 'DEM', 'यह', features));
  else if (determiner) words.push(word(NUMERALS[determiner], 'QC'));
  if (adjective) words.push(modifier(adjective.hi, 'JJ', head, nounCase));
  return [...words, word(declineNoun(noun, number, nounCase), 'NN', noun.hi, { ...features, Gender: noun.gender })];
}

/** The genitive agrees with what is owned, not with the owner. */
export function genitive(owner: Phrase | 'subject', head: Head, headCase: Case): Word[] {
  if (owner === 'subject') return [modifier('अपना', 'PRP', head, headCase)];
  if ('noun' in owner) return [...nounPhrase(owner, 'Acc'), modifier('का', 'PSP', head, headCase)];
  return [modifier(owner.hi.genitive, 'PRP', head, headCase, owner.hi.lemma)];
}

const ROLES = {
  direct: { name: 'Nom', postposition: undefined },
  ergative: { name: 'Erg', postposition: 'ने' },
  dative: { name: 'Dat', postposition: 'को' },
};

/** A subject or an object. A pronoun has the postposition built in; a noun goes into the oblique before it. */
export function argument(phrase: Phrase, role: keyof typeof ROLES): Word[] {
  const { name, postposition } = ROLES[role];
  if ('noun' in phrase) {
    return postposition ? [...nounPhrase(phrase, 'Acc'), word(postposition, 'PSP')] : nounPhrase(phrase, 'Nom');
  }
  return [word(phrase.hi[role], 'PRP', phrase.hi.lemma, { Case: name, Number: phrase.number, Person: phrase.person })];
}
