import type { Count, Pronoun } from './meaning.js';

function pronoun(person: Pronoun['person'], number: Count, hindi: string, english: string): Pronoun {
  const [lemma, direct, ergative, dative, genitive] = hindi.split(' ');
  const [subject, object, possessive] = english.split(' ');
  const hi = { lemma, direct, ergative, dative, genitive };
  return { person, number, gender: 'Masc', hi, en: { subject, object, possessive } };
}

const HE = pronoun(3, 'Sing', 'वह वह उसने उसे उसका', 'he him his');

/** All are masculine here; `feminine` gives the other gender. */
export const PRONOUNS = {
  I: pronoun(1, 'Sing', 'मैं मैं मैंने मुझे मेरा', 'I me my'),
  we: pronoun(1, 'Plur', 'हम हम हमने हमें हमारा', 'we us our'),
  you: pronoun(2, 'Plur', 'तुम तुम तुमने तुम्हें तुम्हारा', 'you you your'),
  he: HE,
  they: pronoun(3, 'Plur', 'वह वे उन्होंने उन्हें उनका', 'they them their'),
};

/** Hindi has one word for he and she: only what agrees with it shows which. */
export function feminine(masculine: Pronoun): Pronoun {
  const en = masculine === HE ? { subject: 'she', object: 'her', possessive: 'her' } : masculine.en;
  return { ...masculine, gender: 'Fem', en };
}
