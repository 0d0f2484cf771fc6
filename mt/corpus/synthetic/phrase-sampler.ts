import type { Random } from '../../random.js';
import { declineNoun } from './declension.js';
import { agreementOf } from './meaning.js';
import type { Adjective, Determiner, Kind, Noun, NounPhrase, Phrase, Pronoun } from './meaning.js';
import { ADJECTIVES, NOUNS } from './nouns.js';
import { feminine, PRONOUNS } from './pronouns.js';

const NUMERALS: Determiner[] = ['two', 'three', 'four'];

/** What a phrase's place in the clause allows. */
interface Slot {
  /** Whether it can be new to the listener: "a book", "two books". */
  indefinite?: boolean;
  singular?: boolean;
  /** No adjective. */
  plain?: boolean;
  unowned?: boolean;
}

/** Draws the phrases of one clause, the subject first. No noun or pronoun comes twice. */
export class PhraseSampler {
  private readonly usedNouns = new Set<Noun>();
  private readonly usedPersons = new Set<number>();
  private subject?: Phrase;

  constructor(private readonly random: Random) {}

  /** `showsGender`: whether some word will agree with the subject. If none does, वह is always "he". */
  drawSubject(kinds: Kind[], slot: Slot, showsGender: boolean): Phrase {
    let subject = this.draw(kinds, slot, 0.4);
    if (!('noun' in subject) && showsGender && this.random.next() < 0.5) subject = feminine(subject);
    this.usedPersons.add(agreementOf(subject).person);
    return (this.subject = subject);
  }

  /** A pronoun, if `kinds` are people, or else a noun phrase. */
  draw(kinds: Kind[], slot: Slot = {}, pronounShare = 0.3): Phrase {
    const pronoun = kinds.includes('person') && this.random.next() < pronounShare ? this.pronoun() : undefined;
    return pronoun ?? this.nounPhrase(kinds, slot);
  }

  /** An object without को. Nothing need agree with it, so a plural that looks singular (आम) gets a numeral. */
  drawBareObject(kinds: Kind[], slot: Slot): NounPhrase {
    const phrase = this.nounPhrase(kinds, slot);
    const hidden = phrase.number === 'Plur' && declineNoun(phrase.noun, 'Plur', 'Nom') === phrase.noun.hi;
    return hidden && !phrase.determiner ? { ...phrase, number: 'Sing' } : phrase;
  }

  nounPhrase(kinds: Kind[], slot: Slot): NounPhrase {
    const { random } = this;
    const noun = random.pick(NOUNS.filter((noun) => isAnyOf(noun, kinds) && !this.usedNouns.has(noun)));
    this.usedNouns.add(noun);
    const number = !slot.singular && !noun.quantity && random.next() < 0.3 ? 'Plur' : 'Sing';
    const phrase: NounPhrase = { noun, number };
    // A relative is always somebody's.
    const relative = noun.kinds.includes('relative');
    if (noun.owner && !slot.unowned && (relative || random.next() < 0.35)) phrase.owner = this.owner(noun.owner);
    else if (random.next() < 0.12) phrase.determiner = 'this';
    else if (slot.indefinite && !noun.quantity && random.next() < 0.4) {
      phrase.determiner = number === 'Sing' ? 'a' : random.pick(NUMERALS);
    }
    if (!slot.plain && !relative && random.next() < 0.25) phrase.adjective = random.pick(adjectivesFor(phrase));
    return phrase;
  }

  private owner(kind: Kind): Phrase | 'subject' {
    const { subject, random } = this;
    if (subject && canOwn(subject, kind) && random.next() < 0.55) return 'subject';
    const pronoun = random.next() < 0.6 ? this.pronoun() : undefined;
    if (pronoun) return pronoun;
    const noun = random.pick(NOUNS.filter((n) => n.kinds.includes(kind) && !n.owner && !this.usedNouns.has(n)));
    this.usedNouns.add(noun);
    return { noun, number: 'Sing' };
  }

  /** One of a person that the clause lacks, since Hindi would need a reflexive for the same one again. */
  private pronoun(): Pronoun | undefined {
    const free = Object.values(PRONOUNS).filter(({ person }) => !this.usedPersons.has(person));
    if (free.length === 0) return undefined;
    const pronoun = this.random.pick(free);
    this.usedPersons.add(pronoun.person);
    return pronoun;
  }
}

export function adjectivesFor(phrase: Phrase): Adjective[] {
  return ADJECTIVES.filter(({ describes }) =>
    'noun' in phrase ? isAnyOf(phrase.noun, describes) : describes.includes('person'),
  );
}

/** Counted subjects are left out: "four women" do not share a son. */
function canOwn(phrase: Phrase, kind: Kind): boolean {
  if (!('noun' in phrase)) return true;
  return phrase.noun.kinds.includes(kind) && !NUMERALS.some((numeral) => numeral === phrase.determiner);
}

function isAnyOf(noun: Noun, kinds: Kind[]): boolean {
  return noun.kinds.some((kind) => kinds.includes(kind));
}
