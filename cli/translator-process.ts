// What commands call in a subprocess that has the TensorFlow runtime.
import { Translator } from '../mt/neural/decoding/translator.js';

let translator: Translator;

export async function load(model: string): Promise<void> {
  translator = await Translator.load(model);
}

export function translate(lines: string[], beam: number): string[] {
  return translator.translate(lines, beam);
}
