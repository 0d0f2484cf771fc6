import { displayAddress, locationsOf } from '../../mt/corpus/locations.js';
import type { Source } from '../../mt/corpus/options.js';
import { expandSource, isPattern } from '../../mt/corpus/patterns.js';
import type { Match } from '../../mt/corpus/patterns.js';
import { InputError } from '../../mt/errors.js';
import { whole } from '../../mt/format.js';
import { concealAddress, revealAddress } from '../../store/addresses.js';
import { listMatches } from '../../store/listing.js';
import type { Store } from '../../store/store.js';
import { LIMITS } from '../../workflows/limits.js';
import type { Recipe } from '../../workflows/recipe.js';
import { recipeLocations } from '../../workflows/sources.js';
import { AddressError, blame } from './fault.js';

const patternsOf = (source: Source): string[] =>
  locationsOf(source).flatMap(({ address }) => (isPattern(address) ? address : []));

/** The recipe with each pattern replaced by the files that it matches now. */
export async function expandPatterns(store: Store, recipe: Recipe, folder: string): Promise<Recipe> {
  const { train, monolingual } = recipe.corpus;
  const others = recipeLocations({ ...recipe, corpus: { ...recipe.corpus, train: [], monolingual: [] } });
  const misplaced = others.find(({ address }) => isPattern(address));
  if (misplaced)
    throw new AddressError([[misplaced.address, 'only corpus.train and corpus.monolingual take patterns']]);

  const matches = new Map<string, Match[]>();
  let room = LIMITS.files;
  for (const pattern of new Set([...train, ...(monolingual ?? [])].flatMap(patternsOf))) {
    await blame(pattern, async () => {
      const found = await listMatches(await revealAddress(store, pattern), folder);
      if (found.length === 0) throw new InputError(`no file matches ${displayAddress(pattern)}`);
      if ((room -= found.length) < 0) {
        throw new InputError(`a recipe's patterns may match ${whole(LIMITS.files)} files in all; join or archive some`);
      }
      // A key that has a ? or a # in it passes for a URL with a secret, and is read back in the same way.
      for (const match of found) match.address = await concealAddress(store, match.address);
      matches.set(pattern, found);
    });
  }
  const expand = async (sources: Source[]): Promise<Source[]> =>
    (await Promise.all(sources.map((one) => blame(patternsOf(one)[0], async () => expandSource(one, matches))))).flat();
  const expanded = { train: await expand(train), ...(monolingual && { monolingual: await expand(monolingual) }) };
  return { ...recipe, corpus: { ...recipe.corpus, ...expanded } };
}
