// What a model can read beside each source token.

interface Traits {
  /** Its embedding's width in a model of width 512: beside other factors, and alone. */
  widths: [shared: number, alone: number];
  /** For a factor that follows from the word's spelling. Any other is the analyser's column of its name. */
  computed?: {
    /** All that it can be. */
    values: string[];
    /** For one of the word's `pieces`, counted from 0. */
    of(form: string, piece: number, pieces: number): string;
  };
}

/** The widths are the published ones. A model's embeddings are in this order, so a new factor goes last. */
const TABLE = {
  subwordTag: {
    widths: [6, 5],
    // B, I and E for the first, an inner and the last piece of a word; O for a whole word.
    computed: {
      values: ['B', 'E', 'I', 'O'],
      of: (_, piece, pieces) => (pieces === 1 ? 'O' : piece === 0 ? 'B' : piece === pieces - 1 ? 'E' : 'I'),
    },
  },
  pos: { widths: [10, 10] },
  morph: { widths: [20, 20] },
  lemma: { widths: [100, 150] },
} satisfies Record<string, Traits>;

export type Factor = keyof typeof TABLE;

export const FACTORS = Object.keys(TABLE) as Factor[];

export const traitsOf = (factor: Factor): Traits => TABLE[factor];

export function needsAnalyser(factors: Factor[]): boolean {
  return factors.some((factor) => !traitsOf(factor).computed);
}
