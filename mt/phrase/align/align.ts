import { readInStep } from '../../corpus/aligned.js';
import { InputError } from '../../errors.js';
import { usableCores } from '../../io/cores.js';
import type { Input } from '../../io/lines.js';
import { shared } from '../../io/shared.js';
import { Threads } from '../../io/threads.js';
import type { Progress } from '../../progress.js';
import type { Link } from '../../text/pharaoh.js';
import { splitAtSpaces } from '../../text/split.js';
import { TextBuilder } from '../text.js';
import type { Text } from '../text.js';
import { FIRST_WORD, Vocabulary } from '../vocabulary.js';
import type { Chain } from './chain.js';
import type { Model } from './sampler.js';
import { symmetrise } from './symmetrise.js';

/** The time that a pair takes grows with the square of its length. */
const MAX_ALIGNED_TOKENS = 2000;
/** Words that begin alike are aligned as one, which helps with rare inflections. */
const STEM = 5;
/** Independent runs in each direction, whose samples vote. */
const CHAINS = 2;

/** `pair` counts from 0. */
export class TooLongError extends InputError {
  constructor(
    readonly pair: number,
    readonly reason: string,
  ) {
    super(`pair ${pair + 1}: ${reason}`);
  }
}

/** Aligns two tokenised files, and yields the links of each pair in turn. */
export async function alignFiles(sides: [Input, Input], progress?: Progress): Promise<Iterable<Link[]>> {
  const [source, target] = await readStems(sides);
  const { sweeps, samples } = schedule(source.words.length + target.words.length);
  const done = shared(Int32Array, 1);
  const chains = (source: Text, target: Text): Chain[] =>
    Array.from({ length: CHAINS }, (_, seed) => ({
      ...{ source, target, seed, sweeps, done },
      samples: Array.from({ length: samples }, () => shared(Uint16Array, target.words.length)),
    }));
  const [forward, backward] = [chains(source, target), chains(target, source)];
  const size = Math.min(2 * CHAINS, usableCores());
  const threads = new Threads<typeof import('./chain.js')>('mt/phrase/align/chain', undefined, size);
  const ticker = setInterval(() => progress?.(Atomics.load(done, 0), 2 * CHAINS * sweeps.length), 250);
  try {
    await Promise.all([...forward, ...backward].map((chain) => threads.run('runChain', chain)));
  } finally {
    clearInterval(ticker);
    await threads.stop();
  }
  const [ofTarget, ofSource] = [forward, backward].map((chains) => chains.flatMap((chain) => chain.samples));
  return (function* () {
    for (let s = 0; s + 1 < source.starts.length; s++) {
      yield symmetrise(vote(ofSource, source, s), vote(ofTarget, target, s));
    }
  })();
}

/** A larger corpus needs fewer sweeps, since each of its words is drawn more often in one. */
function schedule(words: number): { sweeps: Model[]; samples: number } {
  const unit = Math.max(3, Math.min(20, Math.round(5500 / Math.sqrt(words))));
  const times = (count: number, model: Model): Model[] => new Array<Model>(count).fill(model);
  const sweeps = [...times(unit, 'lexical'), ...times(unit, 'jumps'), ...times(3 * unit, 'fertility')];
  return { sweeps, samples: 2 * unit };
}

async function readStems(sides: [Input, Input]): Promise<Text[]> {
  const builders = sides.map(() => new TextBuilder());
  let line = 0;
  for await (const batch of readInStep(...sides)) {
    batch.forEach((lines, side) => {
      lines.forEach((text, i) => {
        const tokens = splitAtSpaces(text);
        if (tokens.length <= MAX_ALIGNED_TOKENS) return builders[side].add(tokens);
        const reason = `${tokens.length} tokens is more than the ${MAX_ALIGNED_TOKENS} that can be aligned`;
        throw new TooLongError(line + i, reason);
      });
    });
    line += batch[0].length;
  }
  return builders.map((builder) => {
    const stems = new Vocabulary();
    const stemOf = builder.vocabulary.words.map((word, id) =>
      id < FIRST_WORD ? id : stems.add(/\p{Nd}/u.test(word) ? word : word.toLowerCase().slice(0, STEM)),
    );
    const { words, starts } = builder.finish();
    for (let p = 0; p < words.length; p++) words[p] = stemOf[words[p]];
    return { words, starts, vocabularySize: stems.size };
  });
}

const votes = new Uint8Array(MAX_ALIGNED_TOKENS + 1);

/** The link that each word of a sentence had most often, counted from 0, with -1 for none. */
function vote(samples: Uint16Array[], { starts }: Text, sentence: number): number[] {
  const links: number[] = [];
  for (let p = starts[sentence] + 1; p < starts[sentence + 1] - 1; p++) {
    let best = 0;
    for (const sample of samples) if (++votes[sample[p]] > votes[best]) best = sample[p];
    for (const sample of samples) votes[sample[p]] = 0;
    links.push(best - 1);
  }
  return links;
}
