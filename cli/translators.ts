// A model of either engine, behind one interface. Only the engine that is needed is loaded.
import { InputError } from '../mt/errors.js';
import { engineOf } from '../mt/model/engine.js';
import * as neural from '../mt/neural/decoding/limits.js';
import * as phrase from '../mt/phrase/limits.js';

export interface SearchFlags {
  beam?: number;
  nBest?: number;
}

export interface OpenTranslator {
  /** Each line's translations, best first. */
  translate(lines: string[]): Promise<{ text: string; score?: number }[][]>;
  stop(): Promise<void>;
}

export async function openTranslator(model: string, flags: SearchFlags): Promise<OpenTranslator> {
  const engine = engineOf(model);
  const [{ beam = 1 }, { MAX_BEAM }] = [flags, { neural, phrase }[engine]];
  if (!Number.isInteger(beam) || beam < 1 || beam > MAX_BEAM) throw new InputError(`--beam takes 1 to ${MAX_BEAM}`);
  return engine === 'phrase' ? openPhrase(model, flags) : openNeural(model, flags);
}

async function openPhrase(model: string, { beam, nBest = 1 }: SearchFlags): Promise<OpenTranslator> {
  const { PhraseTranslator } = await import('../mt/phrase/translator.js');
  const translator = await PhraseTranslator.load(model, beam ? { beam } : {});
  return { translate: (lines) => translator.nBest(lines, nBest), stop: () => translator.stop() };
}

async function openNeural(
  model: string,
  { nBest = 1, beam = Math.max(neural.DEFAULT_BEAM, nBest) }: SearchFlags,
): Promise<OpenTranslator> {
  if (nBest > Math.min(beam, neural.MAX_BEAM)) {
    throw new InputError(`a neural model's --n-best is at most its --beam, which goes up to ${neural.MAX_BEAM}`);
  }
  const { NeuralTranslators } = await import('../activities/neural-translators.js');
  const translators = await NeuralTranslators.open(model);
  return { translate: (lines) => translators.translate(lines, beam, nBest), stop: () => translators.stop() };
}
