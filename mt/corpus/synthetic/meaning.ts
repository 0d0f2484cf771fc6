// What a sentence says, before either language puts it into words. Feature values are Universal Dependencies'.

export type Gender = 'Masc' | 'Fem';
export type Count = 'Sing' | 'Plur';

export interface Agreement {
  gender: Gender;
  number: Count;
  person: 1 | 2 | 3;
}

/** What a thing is and what it is good for. Verbs and adjectives choose their nouns by these. */
export type Kind =
  | ('person' | 'adult' | 'relative' | 'animal' | 'pet' | 'cattle')
  | ('food' | 'fruit' | 'bread' | 'grass' | 'drink' | 'water' | 'cooked')
  | ('thing' | 'goods' | 'gift' | 'text' | 'writing' | 'coloured' | 'washable' | 'opening')
  | ('destination' | 'home' | 'shop' | 'indoors' | 'outdoors' | 'kitchen' | 'seat' | 'table');

export interface Noun {
  hi: string;
  gender: Gender;
  en: string;
  kinds: Kind[];
  /** The English plural, where it does not just add an s. */
  plural?: string;
  /** A mass noun takes no article and no number; a single one is never plural. */
  quantity?: 'mass' | 'single';
  /** Who can have one. */
  owner?: Kind;
}

export interface Adjective {
  hi: string;
  en: string;
  describes: Kind[];
}

export interface Pronoun extends Agreement {
  hi: Record<'lemma' | 'direct' | 'ergative' | 'dative' | 'genitive', string>;
  en: Record<'subject' | 'object' | 'possessive', string>;
}

export type Determiner = 'a' | 'this' | 'two' | 'three' | 'four';

export interface NounPhrase {
  noun: Noun;
  number: Count;
  determiner?: Determiner;
  /** `subject` is the reflexive: अपना. */
  owner?: Phrase | 'subject';
  adjective?: Adjective;
}

export type Phrase = Pronoun | NounPhrase;

export type Tense = 'present' | 'presentProgressive' | 'pastProgressive' | 'past' | 'future';
export type Relation = 'in' | 'on' | 'to' | 'from';

export interface Verb {
  /** The Hindi stem. */
  hi: string;
  en: Record<'base' | 'third' | 'participle' | 'past', string>;
  /** Whether the subject takes ने in the past. */
  ergative: boolean;
}

export interface Clause {
  subject: Phrase;
  verb: Verb | 'be';
  /** `be` has only the present and the past. */
  tense: Tense;
  negative?: boolean;
  question?: 'whether' | 'what' | 'where' | 'when' | 'why';
  time?: 'today' | 'yesterday' | 'tomorrow' | 'every day';
  object?: Phrase;
  /** Whether the object takes को, as a particular person or animal does. */
  markedObject?: boolean;
  recipient?: Phrase;
  companion?: Phrase;
  place?: { relation: Relation; phrase: NounPhrase };
  /** What `be` says of the subject. */
  quality?: Adjective;
}

export function agreementOf(phrase: Phrase): Agreement {
  const { gender, person } = 'noun' in phrase ? { gender: phrase.noun.gender, person: 3 as const } : phrase;
  return { gender, number: phrase.number, person };
}

export function isErgative({ verb, tense }: Pick<Clause, 'verb' | 'tense'>): boolean {
  return verb !== 'be' && verb.ergative && tense === 'past';
}
