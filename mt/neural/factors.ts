export const FACTORS = ['subwordTag', 'pos', 'morph', 'lemma'] as const;
export type Factor = (typeof FACTORS)[number];

/** Every factor but the subword tag is predicted by an analyser. */
export function needsAnalyser(factors: Factor[]): boolean {
  return factors.some((factor) => factor !== 'subwordTag');
}
