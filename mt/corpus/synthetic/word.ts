/** A Hindi token with its analysis: a universal tag, an LTRC tag, and Universal Dependencies features. */
export interface Word {
  form: string;
  lemma: string;
  upos: string;
  xpos: Tag;
  features: Record<string, string | number>;
}

/** The LTRC tags in use, each with its usual universal tag. */
const UPOS = {
  NN: 'NOUN',
  PRP: 'PRON',
  DEM: 'DET',
  QC: 'NUM',
  JJ: 'ADJ',
  PSP: 'ADP',
  NST: 'ADP',
  RB: 'ADV',
  WQ: 'PRON',
  NEG: 'PART',
  VM: 'VERB',
  VAUX: 'AUX',
  SYM: 'PUNCT',
};

type Tag = keyof typeof UPOS;

export function word(form: string, xpos: Tag, lemma = form, features: Word['features'] = {}): Word {
  return { form, lemma, upos: UPOS[xpos], xpos, features };
}
