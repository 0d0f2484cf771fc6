import { Codec } from '../neural/data/codec.js';
import { loadSettings } from '../phrase/settings.js';
import { engineOf } from '../model/engine.js';
import { SourceReader } from '../model/source-reader.js';
import type { Reading } from '../model/source-reader.js';

export function readingOf(model: string): Promise<Reading> {
  return engineOf(model) === 'phrase' ? loadSettings(model) : Codec.load(model);
}

/** The job that `mapLines` runs on each thread. Every token is shown, even if the model then drops punctuation. */
export async function createMapper(options: { model: string; indices?: boolean }): Promise<(line: string) => string> {
  const { text, preorder } = await readingOf(options.model);
  const reader = await SourceReader.load(options.model, { text: { ...text, removePunctuation: false }, preorder });
  return (line) =>
    reader
      .read(line)
      .words.map((word) => (options.indices ? word.index : word.token))
      .join(' ');
}
