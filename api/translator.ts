// A model of either engine, behind one interface. Only the engine that is needed is loaded.
import { InputError } from '../mt/errors.js';
import { engineOf } from '../mt/model/engine.js';
import * as neural from '../mt/neural/decoding/limits.js';
import * as phrase from '../mt/phrase/limits.js';

export const MAX_N_BEST = 10_000;

export interface Translation {
  text: string;
  /** A neural model's log-probability per token, or a phrase-based one's weighted features. Higher is better. */
  score: number;
}

export interface Translator {
  /** Up to `count` translations of each line, best first. It takes one call at a time. */
  nBest(lines: string[], count: number): Promise<Translation[][]>;
  stop(): Promise<void>;
}

export function checkRange(name: string, value: number, most: number): void {
  if (Number.isInteger(value) && value >= 1 && value <= most) return;
  throw new InputError(`${name} must be a whole number from 1 to ${most}`);
}

export async function openTranslator(folder: string, beam?: number): Promise<Translator> {
  const engine = engineOf(folder);
  checkRange('the beam', beam ?? 1, { neural, phrase }[engine].MAX_BEAM);
  if (engine === 'neural') return openNeural(folder, beam);
  const { PhraseTranslator } = await import('../mt/phrase/translator.js');
  return PhraseTranslator.load(folder, beam ? { beam } : {});
}

async function openNeural(folder: string, beam?: number): Promise<Translator> {
  const { NeuralTranslators } = await import('../activities/neural-translators.js');
  const translators = await NeuralTranslators.open(folder);
  return {
    async nBest(lines, count) {
      if (count > (beam ?? neural.MAX_BEAM)) {
        throw new InputError(`a neural model's n-best list is at most its beam, which goes up to ${neural.MAX_BEAM}`);
      }
      return translators.translate(lines, beam ?? Math.max(neural.DEFAULT_BEAM, count), count);
    },
    stop: () => translators.stop(),
  };
}
