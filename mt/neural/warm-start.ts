import { join } from 'node:path';
import { InputError } from '../errors.js';
import { FILES } from '../model/files.js';
import type { Architecture } from './options.js';
import type { Feeds } from './tensorflow/program.js';
import { loadWeights } from './weights-file.js';

/** A warm start keeps the earlier model's settings, so a recipe that asks for others is refused and not overruled. */
export function requireSameSettings<Settings extends object>(model: Settings, recipe: Settings): void {
  const differences = (Object.keys(recipe) as (keyof Settings & string)[]).flatMap((key) => {
    const [has, wanted] = [model[key], recipe[key]].map((value) => JSON.stringify(value).replaceAll('"', ''));
    return has === wanted ? [] : `${key} is ${has} in the model and ${wanted} in the recipe`;
  });
  if (differences.length > 0)
    throw new InputError(`warmStart needs the earlier model's settings: ${differences.join('; ')}`);
}

/** The weights of the model in `folder`, which must be of this architecture. */
export async function startingWeights(folder: string, architecture: Architecture): Promise<Feeds> {
  const { dimensions, tensors } = await loadWeights(join(folder, FILES.weights));
  const settings = ({
    layers,
    width,
    heads,
    feedForward,
    embeddingWidths: [token, ...factorWidths],
  }: Architecture): object => {
    const factorMerge = token === width && factorWidths.length > 0 ? 'sum' : 'concat';
    return { layers, width, heads, feedForward, factorMerge, factorWidths };
  };
  requireSameSettings(settings(dimensions), settings(architecture));
  return tensors;
}
