import { agreementOf } from './meaning.js';
import type { Clause, NounPhrase, Phrase } from './meaning.js';

/** Subject, verb, objects, adverbials. A question puts the auxiliary first. */
export function englishSentence(clause: Clause): string {
  const { subject, question, object, recipient, place, companion } = clause;
  const name = (phrase: Phrase, role: Role): string => englishPhrase(phrase, role, subject);
  const { auxiliary, main } = verbGroup(clause);
  const opening = question
    ? [question !== 'whether' && question, auxiliary, name(subject, 'subject')]
    : [name(subject, 'subject'), auxiliary];
  const text = join([
    ...opening,
    clause.negative && 'not',
    main,
    clause.quality?.en,
    object && name(object, clause.markedObject ? 'object' : 'bareObject'),
    recipient && `to ${name(recipient, 'object')}`,
    place && `${place.relation} ${name(place.phrase, 'object')}`,
    companion && `with ${name(companion, 'object')}`,
    clause.time,
  ]);
  return text[0].toUpperCase() + text.slice(1) + (question ? '?' : '.');
}

/** A bare object is one that Hindi leaves without को; in the plural it is indefinite. */
type Role = 'subject' | 'object' | 'bareObject';

function englishPhrase(phrase: Phrase, role: Role, subject: Phrase): string {
  if (!('noun' in phrase)) return role === 'subject' ? phrase.en.subject : phrase.en.object;
  const { noun, number, adjective, owner } = phrase;
  const head = join([adjective?.en, number === 'Sing' ? noun.en : (noun.plural ?? `${noun.en}s`)]);
  return join([owner ? possessive(owner, subject) : determinerOf(phrase, head, role), head]);
}

function determinerOf({ noun, number, determiner }: NounPhrase, head: string, role: Role): string | undefined {
  if (determiner === 'a') return /^[aeiou]/.test(head) ? 'an' : 'a';
  if (determiner === 'this' && number === 'Plur') return 'these';
  if (determiner) return determiner;
  return role === 'bareObject' && (number === 'Plur' || noun.quantity === 'mass') ? undefined : 'the';
}

function possessive(owner: Phrase | 'subject', subject: Phrase): string {
  const who = owner === 'subject' ? subject : owner;
  if (!('noun' in who)) return who.en.possessive;
  if (owner !== 'subject') return `${englishPhrase(who, 'object', subject)}'s`;
  if (who.number === 'Plur') return 'their';
  return who.noun.gender === 'Fem' ? 'her' : 'his';
}

function verbGroup({ verb, tense, subject, negative, question }: Clause): { auxiliary?: string; main?: string } {
  const { person, number } = agreementOf(subject);
  const present = number === 'Plur' ? 'are' : person === 1 ? 'am' : 'is';
  const past = number === 'Plur' ? 'were' : 'was';
  if (verb === 'be') return { auxiliary: tense === 'past' ? past : present };

  const { base, third, participle } = verb.en;
  const thirdSingular = person === 3 && number === 'Sing';
  const needsDo = negative || question;
  switch (tense) {
    case 'present':
      if (needsDo) return { auxiliary: thirdSingular ? 'does' : 'do', main: base };
      return { main: thirdSingular ? third : base };
    case 'past':
      return needsDo ? { auxiliary: 'did', main: base } : { main: verb.en.past };
    case 'presentProgressive':
      return { auxiliary: present, main: participle };
    case 'pastProgressive':
      return { auxiliary: past, main: participle };
    case 'future':
      return { auxiliary: 'will', main: base };
  }
}

function join(parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
