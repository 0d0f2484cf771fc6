import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { displayAddress, locationOf } from '../mt/corpus/locations.js';
import { syntheticTreebank } from '../mt/corpus/synthetic/index.js';
import type { Input } from '../mt/io/lines.js';
import type { TreebankFile } from '../workflows/recipe.js';

/** Opens downloaded treebank files so that messages name them as the recipe does. Synthetic ones have no download. */
export function openTreebanks(files: TreebankFile[], folders: string[]): Input[] {
  return files.map((file, i) =>
    typeof file === 'object' && 'synthetic' in file
      ? { name: 'the synthetic treebank', stream: Readable.from([Buffer.from(syntheticTreebank(file.synthetic))]) }
      : { name: displayAddress(locationOf(file).address), stream: createReadStream(join(folders[i], 'file')) },
  );
}
