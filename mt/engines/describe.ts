import { DEFAULT_BEAM } from '../neural/decoding/limits.js';
import { Codec } from '../neural/data/codec.js';
import { loadSettings } from '../phrase/settings.js';
import type { TextSettings } from '../text/settings.js';
import { engineOf } from '../model/engine.js';
import type { Engine } from '../model/engine.js';

export interface ModelTraits {
  engine: Engine;
  text: TextSettings;
  /** The beam that it translates with, unless it is given another. */
  beam: number;
}

export async function describeModel(folder: string): Promise<ModelTraits> {
  const engine = engineOf(folder);
  if (engine === 'neural') return { engine, text: (await Codec.load(folder)).text, beam: DEFAULT_BEAM };
  const { text, beam } = await loadSettings(folder);
  return { engine, text, beam };
}
