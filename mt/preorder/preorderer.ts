import { InputError } from '../errors.js';
import { readSafetensors, writeSafetensors } from '../io/safetensors.js';
import { checkVersion } from '../io/version.js';
import { cutPoints } from '../text/passages.js';
import { Features } from './features.js';
import type { Tagged } from './features.js';
import { Network } from './network/network.js';
import { Preferences } from './preferences.js';
import { MAX_LENGTH, pairIndex } from './relations.js';
import { bestOrder } from './search.js';

/** The weights mean nothing without the features and the network that they were trained for. */
const VERSION = 1;

/** A stretch of a line that is ordered in one piece. */
interface Passage extends Tagged {
  start: number;
}

export function passagesOf({ tokens, tags }: Tagged): Passage[] {
  return cutPoints(tokens, MAX_LENGTH + 1).map(([start, end]) => ({
    start,
    tokens: tokens.slice(start, end),
    tags: tags?.slice(start, end),
  }));
}

/** Puts a source sentence's words into the order of the target language. */
export class Preorderer {
  constructor(
    private readonly features: Features,
    private readonly network: Network,
    readonly usesTags: boolean,
  ) {}

  static async load(path: string): Promise<Preorderer> {
    const { tensors, metadata } = await readSafetensors(path);
    if (metadata?.kind !== 'preorderer') throw new InputError(`${path} is not a preorderer`);
    checkVersion(path, metadata.version, VERSION);
    const features = new Features(JSON.parse(metadata.features), JSON.parse(metadata.classes));
    const network = new Network(features.names.length);
    for (const [name, { values }] of Object.entries(network.parameters)) values.set(tensors[name].values);
    return new Preorderer(features, network, JSON.parse(metadata.usesTags));
  }

  save(path: string): Promise<void> {
    const tensors = Object.entries(this.network.parameters).map(([name, { values, rows, width }]) => [
      name,
      { values: new Float32Array(values), shape: [rows, width] },
    ]);
    const metadata = {
      kind: 'preorderer',
      version: String(VERSION),
      usesTags: JSON.stringify(this.usesTags),
      features: JSON.stringify(this.features.names),
      classes: JSON.stringify(this.features.classes),
    };
    return writeSafetensors(path, { tensors: Object.fromEntries(tensors), metadata });
  }

  /** The index of the token at each new position. `tags` are parts of speech, needed if the model `usesTags`. */
  order(tokens: string[], tags?: string[]): number[] {
    return this.preferences(tokens, tags).order;
  }

  /** The same order, with what a decoder should pay for leaving it. */
  preferences(tokens: string[], tags?: string[]): Preferences {
    return new Preferences(
      this.passages(tokens, tags).map((passage) => {
        const [relations, { length }] = [this.predict(passage), passage.tokens];
        const own = new Float32Array(relations.subarray(0, pairIndex(0, length)));
        return { start: passage.start, order: bestOrder(relations, length), relations: own };
      }),
    );
  }

  private predict(passage: Passage): Float64Array {
    return this.network.predict(this.features.encode(passage), passage.tokens.length);
  }

  private passages(tokens: string[], tags?: string[]): Passage[] {
    if (this.usesTags && tags?.length !== tokens.length) {
      throw new InputError(
        `this preorderer needs a part of speech for each of ${tokens.length} tokens, and has ${tags?.length ?? 0}`,
      );
    }
    return passagesOf({ tokens, tags: this.usesTags ? tags : undefined });
  }
}
