import { InputError } from '../../errors.js';
import { readHeldOutSet, bleuOfSet } from '../../evaluation.js';
import type { HeldOutSet } from '../../evaluation.js';
import type { ScoringOptions } from '../../metrics/options.js';
import { toWords } from '../../model/words.js';
import { language } from '../../text/languages.js';
import type { Batch } from '../data/batch.js';
import { Batches } from '../data/batches.js';
import { fits, lengthsOf, MAX_TOKENS } from '../data/examples.js';
import type { Translator } from '../decoding/translator.js';
import type { Feeds } from '../tensorflow/program.js';
import type { Network } from './network.js';

/** A larger dev set, as is held out of a large corpus, would cost minutes at every validation and tell no more. */
const MAX_LINES = 3000;

/** Measures a network on the dev set. */
export class Validator {
  private constructor(
    private readonly translator: Translator,
    private readonly dev: HeldOutSet,
    private readonly batches: Batch[],
    private readonly scoring: ScoringOptions,
  ) {}

  static async open(
    folder: string,
    translator: Translator,
    batchTokens: number,
    scoring: ScoringOptions,
  ): Promise<Validator> {
    const { codec } = translator;
    const all = await readHeldOutSet(folder, codec.text);
    const sample = (lines: string[]): string[] => lines.filter((_, i) => i % Math.ceil(lines.length / MAX_LINES) === 0);
    const dev = { sources: sample(all.sources), references: all.references.map(sample) };
    const { tokenize } = language(codec.text.target);
    const examples = dev.sources
      .map((line, i) => ({
        source: codec.encodeSource(translator.reader.read(line).words),
        target: codec.encodeTarget(toWords(tokenize(dev.references[0][i]), codec.text)),
      }))
      .filter(fits);
    if (examples.length === 0) throw new InputError(`the dev set has no pair of at most ${MAX_TOKENS} tokens a side`);
    const batches = new Batches(() => ({ lengths: lengthsOf(examples), get: (i) => examples[i] }), batchTokens, 0);
    const packed = Array.from({ length: batches.count(0) }, (_, batch) => batches.at({ epoch: 0, batch }));
    return new Validator(translator, dev, packed, scoring);
  }

  perplexity(network: Network): number {
    return Math.exp(network.loss(this.batches));
  }

  bleu(weights: Feeds): number {
    const { translator, dev } = this;
    translator.decoder.load(weights);
    return bleuOfSet(translator.translate(dev.sources, 1), dev, translator.codec.text, this.scoring);
  }
}
