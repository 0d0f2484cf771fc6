import type { Kind, Relation, Tense, Verb } from './meaning.js';

function verb(hi: string, english: string, ergative = true): Verb {
  const [base, third, participle, past] = english.split(', ');
  return { hi, en: { base, third, participle, past }, ergative };
}

export const VERBS = {
  eat: verb('खा', 'eat, eats, eating, ate'),
  drink: verb('पी', 'drink, drinks, drinking, drank'),
  make: verb('बना', 'make, makes, making, made'),
  read: verb('पढ़', 'read, reads, reading, read'),
  write: verb('लिख', 'write, writes, writing, wrote'),
  buy: verb('खरीद', 'buy, buys, buying, bought'),
  sell: verb('बेच', 'sell, sells, selling, sold'),
  wash: verb('धो', 'wash, washes, washing, washed'),
  open: verb('खोल', 'open, opens, opening, opened'),
  give: verb('दे', 'give, gives, giving, gave'),
  see: verb('देख', 'see, sees, seeing, saw'),
  call: verb('बुला', 'call, calls, calling, called'),
  // The one common verb that has an object and yet takes no ने.
  bring: verb('ला', 'bring, brings, bringing, brought', false),
  go: verb('जा', 'go, goes, going, went', false),
  come: verb('आ', 'come, comes, coming, came', false),
  live: verb('रह', 'live, lives, living, lived', false),
  sleep: verb('सो', 'sleep, sleeps, sleeping, slept', false),
  sit: verb('बैठ', 'sit, sits, sitting, sat', false),
  run: verb('दौड़', 'run, runs, running, ran', false),
};

/** One sensible use of a verb: who does it, to what and where. */
export interface Frame {
  verb: Verb | 'be';
  subject: Kind[];
  object?: Kind[];
  markedObject?: boolean;
  /** Nobody buys what is theirs already. */
  unownedObject?: boolean;
  recipient?: boolean;
  /** Whether it can be done with someone. */
  companion?: boolean;
  /** Optional with an object, and needed without one. `be` without a place takes an adjective. */
  place?: [Relation, ...Kind[]];
  /** The default is all of them. */
  tenses?: Tense[];
  /** A state has no time of day or date. */
  state?: boolean;
}

const person: Kind[] = ['person'];
const be: Omit<Frame, 'subject'> = { verb: 'be', tenses: ['present', 'past'], state: true };

export const FRAMES: Frame[] = [
  { verb: VERBS.eat, subject: person, object: ['food'], companion: true, place: ['in', 'indoors', 'kitchen'] },
  { verb: VERBS.eat, subject: ['cattle'], object: ['grass'], place: ['in', 'outdoors'] },
  { verb: VERBS.eat, subject: ['pet'], object: ['bread'], place: ['in', 'kitchen', 'outdoors'] },
  { verb: VERBS.drink, subject: person, object: ['drink'], companion: true, place: ['in', 'indoors', 'kitchen'] },
  { verb: VERBS.drink, subject: ['animal'], object: ['water'], place: ['in', 'outdoors'] },
  { verb: VERBS.make, subject: person, object: ['cooked'], companion: true, place: ['in', 'kitchen'] },
  { verb: VERBS.read, subject: person, object: ['text'], place: ['in', 'indoors', 'outdoors'] },
  { verb: VERBS.write, subject: person, object: ['writing'], place: ['in', 'indoors'] },
  { verb: VERBS.buy, subject: person, object: ['goods'], unownedObject: true, place: ['from', 'shop'] },
  { verb: VERBS.sell, subject: ['adult'], object: ['goods', 'cattle'], place: ['in', 'shop'] },
  { verb: VERBS.wash, subject: person, object: ['washable'] },
  { verb: VERBS.open, subject: person, object: ['opening'] },
  { verb: VERBS.give, subject: person, object: ['gift'], recipient: true },
  { verb: VERBS.bring, subject: person, object: ['goods'], unownedObject: true, place: ['from', 'shop'] },
  { verb: VERBS.call, subject: person, object: person, markedObject: true },
  {
    verb: VERBS.see,
    subject: person,
    object: ['person', 'animal'],
    markedObject: true,
    place: ['in', 'outdoors', 'destination'],
    tenses: ['present', 'past'],
  },
  { verb: VERBS.go, subject: person, companion: true, place: ['to', 'destination'] },
  { verb: VERBS.come, subject: person, companion: true, place: ['from', 'destination', 'outdoors'] },
  { verb: VERBS.live, subject: person, companion: true, place: ['in', 'home'], tenses: ['present'], state: true },
  { verb: VERBS.sleep, subject: ['person', 'pet'], place: ['in', 'indoors'] },
  { verb: VERBS.sit, subject: ['person', 'pet'], place: ['on', 'seat'], tenses: ['present', 'past', 'future'] },
  { verb: VERBS.run, subject: ['person', 'animal'], place: ['in', 'outdoors'] },
  { ...be, subject: ['person', 'animal'] },
  { ...be, subject: ['thing', 'food', 'drink', 'home'] },
  { ...be, subject: ['person', 'pet'], place: ['in', 'indoors', 'outdoors', 'kitchen'] },
  { ...be, subject: ['thing', 'fruit', 'text'], place: ['on', 'table', 'seat'] },
];
