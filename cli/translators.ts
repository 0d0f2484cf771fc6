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

async function openNeural(model: string, { beam = neural.DEFAULT_BEAM, nBest }: SearchFlags): Promise<OpenTranslator> {
  if (nBest) throw new InputError(`--n-best needs a phrase-based model, and ${model} is neural`);
  const { Subprocess } = await import('../activities/subprocess.js');
  const { tensorflowEnvironment } = await import('../infra/tensorflow.js');
  const child = new Subprocess<typeof import('./translator-process.js')>(
    'cli/translator-process',
    await tensorflowEnvironment(),
  );
  await child.call('load', [model]).catch((error) => child.stop().then(() => Promise.reject(error)));
  return {
    translate: async (lines) => (await child.call('translate', [lines, beam])).map((text) => [{ text }]),
    stop: () => child.stop(),
  };
}
