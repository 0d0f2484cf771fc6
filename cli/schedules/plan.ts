import { AddressError } from '../../activities/inputs/fault.js';
import { expandPatterns } from '../../activities/inputs/patterns.js';
import {
  checkReadable,
  localAddresses,
  snapshotFiles,
  snapshotModels,
  warmStarts,
} from '../../activities/inputs/snapshots.js';
import { isPattern } from '../../mt/corpus/patterns.js';
import { InputError } from '../../mt/errors.js';
import { checkName, parseName } from '../../store/models.js';
import { Registry } from '../../store/registry.js';
import type { Store } from '../../store/store.js';
import type { Recipe } from '../../workflows/recipe.js';
import type { Plan } from '../../workflows/retraining.js';
import { choiceOf, termsOf } from '../models/options.js';
import type { OfferFlags } from '../models/options.js';
import { withRecipe } from '../../api/recipe/submit.js';

export interface PlanFlags extends OfferFlags {
  set: string[];
  model?: string;
  warm?: boolean;
  localFiles?: 'shared' | 'frozen';
}

/** Whatever would make every firing fail is refused now. */
export function preparePlan(store: Store, name: string, file: string, flags: PlanFlags): Promise<Plan> {
  const [schedule, terms] = [checkName(name), termsOf(flags.model ?? name, flags)];
  return withRecipe(store, file, flags.set, async (recipe, folder) => {
    const choice = choiceOf(recipe, flags);
    const sets = Object.keys(recipe.corpus.test ?? {});
    if (sets.length === 0) sets.push('held-out');
    if (terms.gate !== undefined && !sets.includes(terms.gate)) throw new InputError(`--gate takes ${sets.join(', ')}`);
    if (flags.warm && recipe.systems[choice.system].engine !== 'neural') {
      throw new InputError(`--warm needs a neural system, and ${choice.system} is phrase-based`);
    }
    const frozen = await settleLocalFiles(store, recipe, folder, flags.localFiles);
    return { schedule, recipe, folder, frozen, choice, warm: flags.warm, terms };
  });
}

/** A worker on another machine may have an old copy at the same path, and nothing could tell it from the real one. */
async function settleLocalFiles(
  store: Store,
  recipe: Recipe,
  folder: string,
  policy: PlanFlags['localFiles'],
): Promise<Plan['frozen']> {
  const [files, models] = [localAddresses(recipe), await unregistered(store, warmStarts(recipe))];
  const [first] = [...files, ...models];
  if (first !== undefined && !policy && process.env.TEMPORAL_ADDRESS) {
    throw new InputError(
      [
        `${first} is a local path, and the workers of ${process.env.TEMPORAL_ADDRESS} may be on other machines. Put what changes on S3 or at a URL, or add one of:`,
        `  --local-files shared   every cpu worker sees these very files at the same paths, as on a network mount`,
        `  --local-files frozen   they go into the store now, and later changes to them are not seen`,
      ].join('\n'),
    );
  }
  const pattern = policy === 'frozen' && files.find(isPattern);
  if (pattern) throw new AddressError([[pattern, 'with --local-files frozen, its new files would never be seen']]);
  await checkReadable(localAddresses(await expandPatterns(store, recipe, folder)), folder);
  const snapshots = await snapshotModels(store, models, folder);
  return policy === 'frozen' ? { snapshots: await snapshotFiles(store, files, folder), models: snapshots } : undefined;
}

async function unregistered(store: Store, addresses: string[]): Promise<string[]> {
  const names = (await new Registry(store).all()).map(({ name }) => name);
  return addresses.filter((address) => !names.includes(parseName(address)?.name ?? ''));
}
