import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../errors.js';
import { FILES } from './files.js';

const REQUIRED = {
  neural: [FILES.codec, FILES.weights],
  phrase: [FILES.phraseSettings, FILES.phrases, FILES.languageModel],
};

export type Engine = keyof typeof REQUIRED;

/** The engine that made a model's folder. A folder that lacks one of that engine's files is refused. */
export function engineOf(folder: string): Engine {
  const has = (name: string): boolean => existsSync(join(folder, name));
  const engine = REQUIRED.phrase.some(has) ? 'phrase' : 'neural';
  const missing = REQUIRED[engine].find((name) => !has(name));
  if (missing) throw new InputError(`${folder} is not a model's folder: it has no ${missing}`);
  return engine;
}
