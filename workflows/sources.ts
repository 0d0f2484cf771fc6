import { CORPORA, TREEBANKS } from '../mt/corpus/catalogue.js';
import { locationOf, locationsOf } from '../mt/corpus/locations.js';
import type { Location } from '../mt/corpus/locations.js';
import type { FileSource, Source } from '../mt/corpus/options.js';
import type { Recipe, TreebankFile } from './recipe.js';

export function corpusSources({ corpus }: Recipe): Source[] {
  return [
    ...corpus.train,
    ...(corpus.dev ? [corpus.dev] : []),
    ...Object.values(corpus.test ?? {}),
    ...(corpus.monolingual ?? []),
  ];
}

export function treebankFiles({ analyser }: Recipe): Record<'train' | 'dev' | 'annotated', TreebankFile[]> {
  const list = (files: TreebankFile | TreebankFile[] = []): TreebankFile[] => [files].flat();
  return {
    train: list(analyser?.treebank?.train),
    dev: list(analyser?.treebank?.dev),
    annotated: list(analyser?.annotated),
  };
}

/** A synthetic treebank is made where it is needed, and has none. */
export function treebankLocation(file: TreebankFile): Location | undefined {
  return typeof file === 'object' && 'synthetic' in file ? undefined : locationOf(file);
}

/** The ARPA files that phrase-based systems take their language models from. */
export function arpaFiles({ systems }: Recipe): FileSource[] {
  return Object.values(systems).flatMap((system) => (system.engine === 'phrase' && system.languageModel.arpa) || []);
}

/** Every file that a recipe names. */
export function recipeLocations(recipe: Recipe): Location[] {
  const files = [...Object.values(treebankFiles(recipe)).flat(), ...arpaFiles(recipe)];
  return [...corpusSources(recipe).flatMap(locationsOf), ...files.flatMap((file) => treebankLocation(file) ?? [])];
}

/** The addresses whose content nothing fixes: neither a checksum nor the catalogue. */
export function changeableAddresses(recipe: Recipe): string[] {
  const catalogue = new Set([...Object.values(CORPORA), ...Object.values(TREEBANKS)].map(({ address }) => address));
  const open = recipeLocations(recipe).filter(({ address, sha256 }) => !sha256 && !catalogue.has(address));
  return [...new Set(open.map(({ address }) => address))];
}
