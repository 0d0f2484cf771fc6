import { verbGroup } from './conjugation.js';
import { argument, genitive, modifier, nounPhrase } from './declension.js';
import { agreementOf, isErgative } from './meaning.js';
import type { Agreement, Clause } from './meaning.js';
import { word } from './word.js';
import type { Word } from './word.js';

const DEFAULT_AGREEMENT: Agreement = { gender: 'Masc', number: 'Sing', person: 3 };

/** The goal of a motion is in the oblique case with no postposition. */
const POSTPOSITIONS = { in: 'में', on: 'पर', from: 'से', to: undefined };
const QUESTION_WORDS = { what: 'क्या', where: 'कहाँ', when: 'कब', why: 'क्यों' };
/** कल is the day before or the day after: the tense says which. */
const TIMES = { today: 'आज', yesterday: 'कल', tomorrow: 'कल', 'every day': 'रोज़' };

/** Subject, adverbials, objects, verb. */
export function hindiWords(clause: Clause): Word[] {
  const { subject, question, time, companion, place, recipient, object, quality } = clause;
  const words: Word[] = question === 'whether' ? [word('क्या', 'WQ')] : [];
  words.push(...argument(subject, isErgative(clause) ? 'ergative' : 'direct'));
  if (time) words.push(word(TIMES[time], 'RB'));
  if (companion) words.push(...genitive(companion, DEFAULT_AGREEMENT, 'Acc'), word('साथ', 'NST'));
  if (place) {
    const postposition = POSTPOSITIONS[place.relation];
    words.push(...nounPhrase(place.phrase, 'Acc'), ...(postposition ? [word(postposition, 'PSP')] : []));
  }
  if (recipient) words.push(...argument(recipient, 'dative'));
  if (object) words.push(...argument(object, clause.markedObject ? 'dative' : 'direct'));
  if (quality) words.push(modifier(quality.hi, 'JJ', agreementOf(subject), 'Nom'));
  if (question && question !== 'whether') words.push(word(QUESTION_WORDS[question], 'WQ'));
  if (clause.negative) words.push(word('नहीं', 'NEG'));
  return [...words, ...verbGroup(clause, controller(clause)), word(question ? '?' : '।', 'SYM')];
}

export function hindiSentence(clause: Clause): string {
  const forms = hindiWords(clause).map(({ form }) => form);
  return forms.slice(0, -1).join(' ') + forms.at(-1);
}

/** The verb agrees with the first of subject and object that has no postposition, and otherwise with neither. */
function controller(clause: Clause): Agreement {
  if (!isErgative(clause)) return agreementOf(clause.subject);
  return clause.object && !clause.markedObject ? agreementOf(clause.object) : DEFAULT_AGREEMENT;
}
