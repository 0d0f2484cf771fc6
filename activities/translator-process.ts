// What `NeuralTranslators` calls in a subprocess that has the TensorFlow runtime.
import { Translator } from '../mt/neural/decoding/translator.js';
import type { Scored } from '../mt/neural/decoding/translator.js';

let translator: Translator;

export async function load(model: string): Promise<void> {
  translator = await Translator.load(model);
}

export function translate(lines: string[], beam: number, count: number): Scored[][] {
  return translator.nBest(lines, beam, count);
}
