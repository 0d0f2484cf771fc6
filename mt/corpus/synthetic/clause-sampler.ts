import type { Random } from '../../random.js';
import { isErgative } from './meaning.js';
import type { Clause, Tense } from './meaning.js';
import { adjectivesFor, PhraseSampler } from './phrase-sampler.js';
import { FRAMES } from './verbs.js';
import type { Frame } from './verbs.js';

/** The past is here twice, since it has the most to learn. */
const TENSES: Tense[] = ['present', 'presentProgressive', 'pastProgressive', 'past', 'past', 'future'];

const TIMES: Record<Tense, Clause['time'][]> = {
  present: ['every day'],
  presentProgressive: ['today'],
  pastProgressive: ['yesterday'],
  past: ['today', 'yesterday'],
  future: ['today', 'tomorrow'],
};

/** Draws one sensible clause, whose Hindi says all that its English does. */
export function sampleClause(random: Random): Clause {
  const frame = random.pick(FRAMES);
  const { verb, markedObject } = frame;
  const tense = random.pick(frame.tenses ?? TENSES);
  const question = random.next() < 0.25 ? random.pick(questionsFor(frame)) : undefined;
  const negative = (!question || question === 'why') && random.next() < 0.2;

  const phrases = new PhraseSampler(random);
  const describing = verb === 'be' && !frame.place;
  const indefinite = !negative && !frame.state;
  // है is the same for both genders.
  const showsGender = verb === 'be' ? tense === 'past' : !isErgative({ verb, tense });
  const subject = phrases.drawSubject(
    frame.subject,
    { indefinite: indefinite && !question, plain: describing },
    showsGender,
  );
  const clause: Clause = { subject, verb, tense, question, negative, markedObject };

  if (describing) clause.quality = random.pick(adjectivesFor(subject));
  if (frame.object && question !== 'what') {
    const slot = { indefinite, unowned: frame.unownedObject };
    clause.object = markedObject ? phrases.draw(frame.object, slot) : phrases.drawBareObject(frame.object, slot);
  }
  if (frame.recipient) clause.recipient = phrases.draw(['person']);
  if (frame.companion && random.next() < 0.2) clause.companion = phrases.draw(['person'], { plain: true });
  if (frame.place && question !== 'where' && (!frame.object || random.next() < 0.3)) {
    const [relation, ...kinds] = frame.place;
    clause.place = { relation, phrase: phrases.nounPhrase(kinds, { singular: true }) };
  }
  if (!frame.state && question !== 'when' && random.next() < 0.25) clause.time = random.pick(TIMES[tense]);
  return clause;
}

function questionsFor({ object, markedObject, place, state }: Frame): Clause['question'][] {
  const questions: Clause['question'][] = ['whether', 'whether'];
  if (!state) questions.push('when', 'why');
  if (object && !markedObject) questions.push('what');
  if (place && place[0] !== 'from') questions.push('where');
  return questions;
}
