import { agree } from './declension.js';
import type { Agreement, Clause } from './meaning.js';
import { word } from './word.js';
import type { Word } from './word.js';

/** Hindi's four personal endings: मैं, any other singular, तुम, any other plural. */
type Personal = readonly [string, string, string, string];

const PRESENT: Personal = ['हूँ', 'है', 'हो', 'हैं'];
const AFTER_CONSONANT: Personal = ['ूँ', 'े', 'ो', 'ें'];
const AFTER_VOWEL: Personal = ['ऊँ', 'ए', 'ओ', 'एँ'];

const IRREGULAR_SUBJUNCTIVE: Record<string, Personal | undefined> = {
  दे: ['दूँ', 'दे', 'दो', 'दें'],
  पी: ['पिऊँ', 'पिए', 'पियो', 'पिएँ'],
};
const IRREGULAR_PERFECTIVE: Record<string, string | undefined> = { जा: 'गया', दे: 'दिया', पी: 'पिया' };

/** The verb and its auxiliaries, agreeing with `controller`. */
export function verbGroup({ verb, tense, negative }: Clause, controller: Agreement): Word[] {
  const auxiliary = tense === 'past' || tense === 'pastProgressive' ? was : is;
  if (verb === 'be') return [{ ...auxiliary(controller), xpos: 'VM' }];

  const stem = verb.hi;
  const { gender: Gender, number: Number, person: Person } = controller;
  const main = (form: string, features: Word['features']): Word =>
    word(form, 'VM', stem, { Gender, Number, ...features });
  switch (tense) {
    case 'present':
      // A negative habitual drops its auxiliary.
      return negative
        ? [main(finalParticiple(`${stem}ता`, controller), { Aspect: 'Imp' })]
        : [main(agree(`${stem}ता`, controller), { Aspect: 'Imp' }), auxiliary(controller)];
    case 'presentProgressive':
    case 'pastProgressive': {
      const progressive = word(agree('रहा', controller), 'VAUX', 'रह', { Aspect: 'Prog', Gender, Number });
      return [word(stem, 'VM'), progressive, auxiliary(controller)];
    }
    case 'past':
      return [main(perfective(stem, controller), { Aspect: 'Perf' })];
    case 'future':
      return [main(subjunctive(stem, controller) + agree('गा', controller), { Person, Tense: 'Fut' })];
  }
}

function is(controller: Agreement): Word {
  const features = { Number: controller.number, Person: controller.person, Tense: 'Pres' };
  return word(personal(PRESENT, controller), 'VAUX', 'है', features);
}

function was(controller: Agreement): Word {
  const features = { Gender: controller.gender, Number: controller.number, Tense: 'Past' };
  return word(finalParticiple('था', controller), 'VAUX', 'था', features);
}

function personal(forms: Personal, { person, number }: Agreement): string {
  if (number === 'Sing') return forms[person === 1 ? 0 : 1];
  return forms[person === 2 ? 2 : 3];
}

/** The last word of a verb group shows a feminine plural by a nasal: गईं, थीं. */
function finalParticiple(masculine: string, controller: Agreement): string {
  return agree(masculine, controller) + (controller.gender === 'Fem' && controller.number === 'Plur' ? 'ं' : '');
}

function perfective(stem: string, controller: Agreement): string {
  const masculine = IRREGULAR_PERFECTIVE[stem] ?? stem + (endsInVowel(stem) ? 'या' : 'ा');
  // Short i and the feminine ending merge: दी, पी.
  return finalParticiple(masculine, controller).replace('िई', 'ी');
}

function subjunctive(stem: string, controller: Agreement): string {
  const irregular = IRREGULAR_SUBJUNCTIVE[stem];
  if (irregular) return personal(irregular, controller);
  return stem + personal(endsInVowel(stem) ? AFTER_VOWEL : AFTER_CONSONANT, controller);
}

/** A vowel letter or a vowel sign. */
function endsInVowel(stem: string): boolean {
  return /([\u0905-\u0914]|[\u093e-\u094c])$/.test(stem);
}
