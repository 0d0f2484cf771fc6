// Segments that differ only in case, spacing and punctuation have one wording, so tokenised text has that of its raw form.
import { readCorpus } from './folder.js';
import type { Languages, Pair } from './pair.js';
import { profile } from './profile.js';

/** The wording of each of a pair's segments that has a letter or a number. */
export function pairWordings({ texts }: Pair, { source, target }: Languages): number[] {
  const sides = texts.map((text, i) => profile(text, i === 0 ? source : target));
  return sides.filter(({ letters, numbers }) => letters + numbers > 0).map(({ wording }) => wording);
}

/** The wording of every segment of these corpora, on either side, in batches. */
export async function* readWordings(folders: string[], languages: Languages): AsyncGenerator<number[]> {
  for (const folder of folders) {
    for await (const batch of readCorpus(folder)) yield batch.flatMap((pair) => pairWordings(pair, languages));
  }
}

export async function wordingsOf(folders: string[], languages: Languages): Promise<Set<number>> {
  const wordings = new Set<number>();
  for await (const batch of readWordings(folders, languages)) for (const wording of batch) wordings.add(wording);
  return wordings;
}
