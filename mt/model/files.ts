/** The files of a model's folder. */
export const FILES = {
  // A neural model. Word systems have no codes.
  codec: 'model.json',
  weights: 'weights.safetensors',
  sourceCodes: 'source.codes',
  targetCodes: 'target.codes',
  // A phrase-based model.
  phraseSettings: 'phrase.json',
  phrases: 'phrases.safetensors',
  languageModel: 'lm.safetensors',
  // Either, where it needs them.
  analyser: 'analyser.bin',
  preorderer: 'preorderer.safetensors',
};
