/** The files of a model's folder. Word systems have no codes, and only systems with predicted factors an analyser. */
export const FILES = {
  codec: 'model.json',
  weights: 'weights.safetensors',
  sourceCodes: 'source.codes',
  targetCodes: 'target.codes',
  analyser: 'analyser.bin',
};
