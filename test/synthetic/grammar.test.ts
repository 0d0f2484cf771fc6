import { describe, expect, test } from 'vitest';
import { declineNoun } from '../../mt/corpus/synthetic/declension.js';
import { englishSentence } from '../../mt/corpus/synthetic/english.js';
import { hindiSentence } from '../../mt/corpus/synthetic/hindi.js';
import type { Clause, NounPhrase, Phrase, Tense } from '../../mt/corpus/synthetic/meaning.js';
import { ADJECTIVES, NOUNS } from '../../mt/corpus/synthetic/nouns.js';
import { feminine, PRONOUNS } from '../../mt/corpus/synthetic/pronouns.js';
import { VERBS } from '../../mt/corpus/synthetic/verbs.js';

const { I, we, you, he, they } = PRONOUNS;
const she = feminine(he);
const adjective = (en: string) => ADJECTIVES.find((entry) => entry.en === en)!;
const noun = (en: string) => NOUNS.find((entry) => entry.en === en)!;
const one = (en: string, more = {}): NounPhrase => ({ noun: noun(en), number: 'Sing', ...more });
const many = (en: string, more = {}): NounPhrase => ({ ...one(en, more), number: 'Plur' });

function clause(subject: Phrase, verb: keyof typeof VERBS | 'be', tense: Tense, more: Partial<Clause> = {}): Clause {
  return { subject, verb: verb === 'be' ? verb : VERBS[verb], tense, ...more };
}

function sentences(rows: [string, string, Clause][]) {
  test.each(rows)('%s %s', (hindi, english, meaning) => {
    expect([hindiSentence(meaning), englishSentence(meaning)]).toEqual([hindi, english]);
  });
}

test.each([
  ['boy', 'लड़का लड़के लड़के लड़कों'],
  ['farmer', 'किसान किसान किसान किसानों'],
  ['man', 'आदमी आदमी आदमी आदमियों'],
  ['brother', 'भाई भाई भाई भाइयों'],
  ['girl', 'लड़की लड़की लड़कियाँ लड़कियों'],
  ['book', 'किताब किताब किताबें किताबों'],
  ['cow', 'गाय गाय गायें गायों'],
])('the four forms of "%s" are %s', (en, forms) => {
  const numbers = ['Sing', 'Plur'] as const;
  const declined = numbers.flatMap((n) => [declineNoun(noun(en), n, 'Nom'), declineNoun(noun(en), n, 'Acc')]);
  expect(declined.join(' ')).toBe(forms);
});

test.each([
  ['read', 'पढ़ूँगा पढ़ेगी पढ़ोगे पढ़ेंगे', 'पढ़ा पढ़े पढ़ी पढ़ीं'],
  ['eat', 'खाऊँगा खाएगी खाओगे खाएँगे', 'खाया खाए खाई खाईं'],
  ['wash', 'धोऊँगा धोएगी धोओगे धोएँगे', 'धोया धोए धोई धोईं'],
  ['come', 'आऊँगा आएगी आओगे आएँगे', 'आया आए आई आईं'],
  ['go', 'जाऊँगा जाएगी जाओगे जाएँगे', 'गया गए गई गईं'],
  ['give', 'दूँगा देगी दोगे देंगे', 'दिया दिए दी दीं'],
  ['drink', 'पिऊँगा पिएगी पियोगे पिएँगे', 'पिया पिए पी पीं'],
] as const)('"%s" has the future %s and the perfective %s', (verb, future, perfective) => {
  const forms = (clauses: Clause[]) => clauses.map((c) => hindiSentence(c).slice(0, -1).split(' ').at(-1)).join(' ');
  expect(forms([I, she, you, they].map((subject) => clause(subject, verb, 'future')))).toBe(future);
  const controllers = [one('boy'), many('boy'), one('girl'), many('girl')];
  expect(forms(controllers.map((both) => clause(both, verb, 'past', { object: both })))).toBe(perfective);
});

describe('the verb agrees with a subject that has no postposition', () => {
  const object = one('water');
  sentences([
    ['लड़का पानी पीता है।', 'The boy drinks water.', clause(one('boy'), 'drink', 'present', { object })],
    ['लड़कियाँ पानी पीती हैं।', 'The girls drink water.', clause(many('girl'), 'drink', 'present', { object })],
    ['मैं पानी पी रही हूँ।', 'I am drinking water.', clause(feminine(I), 'drink', 'presentProgressive', { object })],
    ['तुम पानी पी रहे हो।', 'You are drinking water.', clause(you, 'drink', 'presentProgressive', { object })],
    ['वे सो रही थीं।', 'They were sleeping.', clause(feminine(they), 'sleep', 'pastProgressive')],
    ['वह दूध लाई।', 'She brought milk.', clause(she, 'bring', 'past', { object: one('milk') })],
  ]);
});

describe('after ने it agrees with the object, and after को with nothing', () => {
  const marked = { object: many('girl'), markedObject: true };
  sentences([
    ['लड़के ने किताब पढ़ी।', 'The boy read the book.', clause(one('boy'), 'read', 'past', { object: one('book') })],
    ['लड़की ने केले खाए।', 'The girl ate bananas.', clause(one('girl'), 'eat', 'past', { object: many('banana') })],
    ['मैंने चिट्ठियाँ लिखीं।', 'I wrote letters.', clause(I, 'write', 'past', { object: many('letter') })],
    ['औरतों ने लड़कियों को देखा।', 'The women saw the girls.', clause(many('woman'), 'see', 'past', marked)],
    ['औरत ने क्या खाया?', 'What did the woman eat?', clause(one('woman'), 'eat', 'past', { question: 'what' })],
    [
      'उन्होंने मुझे एक घड़ी दी।',
      'They gave a watch to me.',
      clause(they, 'give', 'past', { recipient: I, object: one('watch', { determiner: 'a' }) }),
    ],
  ]);
});

describe('adjectives and genitives agree with their noun, in the oblique before a postposition', () => {
  const place = { relation: 'in', phrase: one('room', { determiner: 'this', adjective: adjective('new') }) } as const;
  const tall = { adjective: adjective('tall') };
  sentences([
    ['हम इस नए कमरे में सोए।', 'We slept in this new room.', clause(we, 'sleep', 'past', { place })],
    ['लंबी लड़कियाँ दौड़ीं।', 'The tall girls ran.', clause(many('girl', tall), 'run', 'past')],
    [
      'लंबे लड़के की बहन आई।',
      "The tall boy's sister came.",
      clause(one('sister', { owner: one('boy', tall) }), 'come', 'past'),
    ],
    [
      'औरत के बेटे ने एक पुराना छाता खरीदा।',
      "The woman's son bought an old umbrella.",
      clause(one('son', { owner: one('woman') }), 'buy', 'past', {
        object: one('umbrella', { determiner: 'a', adjective: adjective('old') }),
      }),
    ],
    [
      'लड़की अपने भाई के साथ आएगी।',
      'The girl will come with her brother.',
      clause(one('girl'), 'come', 'future', { companion: one('brother', { owner: 'subject' }) }),
    ],
    [
      'मेरी कमीज़ें नीली थीं।',
      'My shirts were blue.',
      clause(many('shirt', { owner: I }), 'be', 'past', { quality: adjective('blue') }),
    ],
  ]);
});

describe('negation, questions and time', () => {
  const place = { relation: 'to', phrase: one('market') } as const;
  sentences([
    ['औरतें नहीं दौड़तीं।', 'The women do not run.', clause(many('woman'), 'run', 'present', { negative: true })],
    ['वह क्यों नहीं आया?', 'Why did he not come?', clause(he, 'come', 'past', { question: 'why', negative: true })],
    ['क्या वह सोती है?', 'Does she sleep?', clause(she, 'sleep', 'present', { question: 'whether' })],
    ['किताब कहाँ है?', 'Where is the book?', clause(one('book'), 'be', 'present', { question: 'where' })],
    ['हम कल बाज़ार गए।', 'We went to the market yesterday.', clause(we, 'go', 'past', { place, time: 'yesterday' })],
    ['हम कल आएँगे।', 'We will come tomorrow.', clause(we, 'come', 'future', { time: 'tomorrow' })],
  ]);
});
