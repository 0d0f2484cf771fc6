import type { Adjective, Gender, Kind, Noun } from './meaning.js';

type Traits = Pick<Noun, 'plural' | 'quantity' | 'owner'>;

const ofGender =
  (gender: Gender) =>
  (hi: string, en: string, kinds: Kind[], traits: Traits = {}): Noun => ({ hi, gender, en, kinds, ...traits });
const masculine = ofGender('Masc');
const feminine = ofGender('Fem');

export const NOUNS: Noun[] = [
  masculine('लड़का', 'boy', ['person']),
  feminine('लड़की', 'girl', ['person']),
  masculine('बच्चा', 'child', ['person'], { plural: 'children' }),
  masculine('छात्र', 'student', ['person']),
  masculine('आदमी', 'man', ['person', 'adult'], { plural: 'men' }),
  feminine('औरत', 'woman', ['person', 'adult'], { plural: 'women' }),
  masculine('किसान', 'farmer', ['person', 'adult']),
  masculine('डॉक्टर', 'doctor', ['person', 'adult']),
  feminine('नर्स', 'nurse', ['person', 'adult']),
  masculine('दोस्त', 'friend', ['person', 'relative'], { owner: 'person' }),
  masculine('भाई', 'brother', ['person', 'relative'], { owner: 'person' }),
  feminine('बहन', 'sister', ['person', 'relative'], { owner: 'person' }),
  feminine('माँ', 'mother', ['person', 'relative'], { owner: 'person', quantity: 'single' }),
  masculine('बेटा', 'son', ['person', 'relative'], { owner: 'adult' }),
  feminine('बेटी', 'daughter', ['person', 'relative'], { owner: 'adult' }),

  masculine('कुत्ता', 'dog', ['animal', 'pet'], { owner: 'person' }),
  feminine('बिल्ली', 'cat', ['animal', 'pet'], { owner: 'person' }),
  masculine('घोड़ा', 'horse', ['animal', 'cattle'], { owner: 'adult' }),
  feminine('गाय', 'cow', ['animal', 'cattle'], { owner: 'adult' }),
  feminine('बकरी', 'goat', ['animal', 'cattle'], { owner: 'adult' }),

  masculine('आम', 'mango', ['food', 'fruit', 'goods', 'gift'], { plural: 'mangoes' }),
  masculine('सेब', 'apple', ['food', 'fruit', 'goods', 'gift']),
  masculine('केला', 'banana', ['food', 'fruit', 'goods']),
  masculine('संतरा', 'orange', ['food', 'fruit', 'goods']),
  masculine('समोसा', 'samosa', ['food', 'cooked']),
  masculine('खाना', 'food', ['food', 'cooked'], { quantity: 'mass' }),
  feminine('रोटी', 'bread', ['food', 'bread', 'cooked'], { quantity: 'mass' }),
  feminine('घास', 'grass', ['grass'], { quantity: 'mass' }),
  masculine('पानी', 'water', ['drink', 'water'], { quantity: 'mass' }),
  masculine('दूध', 'milk', ['drink', 'goods'], { quantity: 'mass' }),
  feminine('चाय', 'tea', ['drink', 'cooked'], { quantity: 'mass' }),

  feminine('किताब', 'book', ['thing', 'text', 'goods', 'gift'], { owner: 'person' }),
  masculine('अखबार', 'newspaper', ['text']),
  feminine('चिट्ठी', 'letter', ['text', 'writing']),
  feminine('कहानी', 'story', ['text', 'writing'], { plural: 'stories' }),
  feminine('घड़ी', 'watch', ['thing', 'goods', 'gift'], { plural: 'watches', owner: 'person' }),
  masculine('खिलौना', 'toy', ['thing', 'goods', 'gift', 'coloured']),
  masculine('छाता', 'umbrella', ['thing', 'goods', 'coloured'], { owner: 'person' }),
  feminine('कमीज़', 'shirt', ['thing', 'goods', 'gift', 'coloured', 'washable'], { owner: 'person' }),
  feminine('टोपी', 'cap', ['thing', 'goods', 'coloured', 'washable'], { owner: 'person' }),
  masculine('प्याला', 'cup', ['thing', 'washable']),
  masculine('डिब्बा', 'box', ['thing', 'coloured', 'opening'], { plural: 'boxes' }),
  masculine('दरवाज़ा', 'door', ['opening']),
  feminine('खिड़की', 'window', ['opening']),

  masculine('बाज़ार', 'market', ['destination', 'shop']),
  feminine('दुकान', 'shop', ['shop'], { owner: 'adult' }),
  masculine('स्कूल', 'school', ['destination']),
  masculine('शहर', 'city', ['destination', 'home']),
  masculine('गाँव', 'village', ['destination', 'home'], { owner: 'person' }),
  masculine('घर', 'house', ['home', 'indoors'], { owner: 'person' }),
  masculine('कमरा', 'room', ['indoors'], { owner: 'person' }),
  feminine('रसोई', 'kitchen', ['kitchen']),
  masculine('बगीचा', 'garden', ['outdoors'], { owner: 'adult' }),
  masculine('खेत', 'field', ['outdoors'], { owner: 'adult' }),
  feminine('कुर्सी', 'chair', ['seat'], { owner: 'person' }),
  feminine('मेज़', 'table', ['table'], { owner: 'person' }),
];

const adjective = (hi: string, en: string, ...describes: Kind[]): Adjective => ({ hi, en, describes });

export const ADJECTIVES: Adjective[] = [
  adjective('छोटा', 'small', 'thing', 'pet', 'home', 'indoors', 'outdoors', 'table'),
  adjective('बड़ा', 'big', 'fruit', 'pet', 'opening', 'home', 'indoors', 'shop', 'table'),
  adjective('नया', 'new', 'thing', 'writing', 'indoors', 'shop', 'seat'),
  adjective('पुराना', 'old', 'thing', 'text', 'shop', 'seat', 'table'),
  adjective('बूढ़ा', 'old', 'adult', 'cattle'),
  adjective('अच्छा', 'good', 'text', 'food'),
  adjective('लंबा', 'tall', 'person'),
  adjective('होशियार', 'clever', 'person'),
  adjective('बीमार', 'sick', 'person', 'animal'),
  adjective('भूखा', 'hungry', 'person', 'animal'),
  adjective('काला', 'black', 'animal', 'coloured'),
  adjective('सफ़ेद', 'white', 'animal', 'coloured'),
  adjective('लाल', 'red', 'coloured'),
  adjective('नीला', 'blue', 'coloured'),
  adjective('मीठा', 'sweet', 'fruit'),
  adjective('गरम', 'hot', 'cooked', 'drink'),
  adjective('ठंडा', 'cold', 'drink'),
  adjective('सुंदर', 'beautiful', 'coloured', 'home', 'outdoors'),
  adjective('महँगा', 'expensive', 'goods'),
];
