import { readInStep } from '../../corpus/aligned.js';
import { withRoom } from '../../io/shared.js';
import { parseLinks } from '../../text/pharaoh.js';
import { splitTokens } from '../../text/split.js';
import type { Forms } from '../forms.js';
import { bucketStarts, TextBuilder } from '../text.js';
import type { Text } from '../text.js';
import type { Vocabulary } from '../vocabulary.js';

/** The `low` of a word with no link; its `high` is -1. */
export const UNLINKED = 0x7fffffff;

export interface Side extends Text {
  vocabulary: Vocabulary;
  /** For each position, the first and last position that it links to on the other side. */
  low: Int32Array;
  high: Int32Array;
}

/** A word-aligned corpus. The two BEGINs of a pair are linked, and so are its ENDs. */
export interface Bitext {
  source: Side;
  target: Side;
  /** The target positions that source position `p` links to are from `linkStarts[p]` up to `linkStarts[p + 1]`. */
  links: Int32Array;
  linkStarts: Int32Array;
}

/** Tokenised text, and its links in Pharaoh format, sorted. */
export type AlignedFiles = Record<'source' | 'target' | 'alignment', string>;

export async function readBitext(files: AlignedFiles, forms: [Forms, Forms]): Promise<Bitext> {
  const builders = [new TextBuilder(), new TextBuilder()];
  const lengths = [0, 0];
  let [from, to, count] = [new Int32Array(0), new Int32Array(0), 0];
  function link(source: number, target: number): void {
    if (source < 0 || target < 0) return;
    from[count] = source;
    to[count++] = target;
  }
  /** Adds a sentence, and returns each token's position: -1 if it was removed. */
  function place(side: number, line: string): number[] {
    const tokens = forms[side](splitTokens(line));
    builders[side].add(tokens.filter((form) => form !== ''));
    const positions = tokens.map((form) => (form === '' ? -1 : ++lengths[side]));
    lengths[side] += 2;
    return positions;
  }
  for await (const [sources, targets, alignments] of readInStep(files.source, files.target, files.alignment)) {
    alignments.forEach((line, i) => {
      const links = parseLinks(line);
      [from, to] = [withRoom(from, count + links.length + 2), withRoom(to, count + links.length + 2)];
      link(lengths[0], lengths[1]);
      const [source, target] = [place(0, sources[i]), place(1, targets[i])];
      for (const pair of links) link(source[pair[0]], target[pair[1]]);
      link(lengths[0] - 1, lengths[1] - 1);
    });
  }
  [from, to] = [from.subarray(0, count), to.subarray(0, count)];
  const [source, target] = [toSide(builders[0], from, to), toSide(builders[1], to, from)];
  return { source, target, links: to, linkStarts: bucketStarts(from, source.words.length) };
}

function toSide(builder: TextBuilder, own: Int32Array, other: Int32Array): Side {
  const text = builder.finish();
  const [low, high] = [UNLINKED, -1].map((none) => new Int32Array(text.words.length).fill(none));
  for (let i = 0; i < own.length; i++) {
    low[own[i]] = Math.min(low[own[i]], other[i]);
    high[own[i]] = Math.max(high[own[i]], other[i]);
  }
  return { ...text, vocabulary: builder.vocabulary, low, high };
}
