import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { whole } from '../../mt/format.js';
import { readLines, writeLines } from '../../mt/io/lines.js';
import { writeLargeCorpus } from '../large-corpus.js';
import { dataPath, dubhashi, timeCommand } from '../support.js';
import { Pipeline } from './pipeline.js';
import { DEV } from './samples.js';
import type { Sample } from './samples.js';

/** Not the seed of the corpora that the other benchmarks generate, on which the code was made fast. */
const SEED = 2;

/** Two files, line for line, whose paths differ only in the ending. */
export interface Pairs {
  hi: string;
  en: string;
  description: string;
}

interface Options {
  scale: number;
  neural?: string;
  keep?: string;
}

/** The files and runs that the rows share, each made when it is first asked for. */
export class Workbench {
  readonly pipeline: Pipeline;
  private readonly made = new Map<string, Promise<unknown>>();

  constructor(
    private readonly folder: string,
    readonly options: Options,
  ) {
    // The runs start from an empty store, and leave nothing in the user's.
    process.env.DUBHASHI_HOME = join(folder, 'home');
    for (const name of ['DUBHASHI_STORE', 'TEMPORAL_ADDRESS']) Reflect.deleteProperty(process.env, name);
    // With this set, Node reads a bundle of certificates as it starts, which is no part of any job.
    delete process.env.NODE_EXTRA_CA_CERTS;
    this.pipeline = new Pipeline(folder);
  }

  /** `make` is given a new folder, and is called once for each key. */
  once<T>(key: unknown, make: (folder: string) => Promise<T>): Promise<T> {
    const name = JSON.stringify(key);
    if (!this.made.has(name)) this.made.set(name, mkdtemp(join(this.folder, 'files-')).then(make));
    return this.made.get(name) as Promise<T>;
  }

  /** The file of what `dubhashi` prints. */
  output(...args: string[]): Promise<string> {
    return this.once(args, async (folder) => {
      const stdout = join(folder, 'output');
      await timeCommand(dubhashi(...args), { stdout });
      return stdout;
    });
  }

  scaled(count: number): number {
    return Math.ceil(count * this.options.scale);
  }

  pairs(sample: Sample): Promise<Pairs> {
    const { part, generated } = sample;
    return this.once(sample, async (folder) => {
      const [hi, en] = await Promise.all(['hi', 'en'].map((lang) => readLines(dataPath(`news/${part}.${lang}`))));
      const pairs = this.scaled(sample.pairs ?? hi.length);
      if (!generated) return writePairs(folder, hi.slice(0, pairs), en.slice(0, pairs), `news ${part}`);
      await writeLargeCorpus(folder, { pairs, corpora: ['news'], part, seed: SEED });
      return pairsIn(folder, pairs, 'generated');
    });
  }

  /** The text that a run's stages work on: cleaned, filtered and tokenised. */
  tokens(sample: Sample): Promise<Pairs> {
    return this.once(['tokens', sample], async (folder) => {
      const { hi, en } = await this.pairs(sample);
      const rows = (await readLines(await this.output('clean', hi, en, '--tokenize'))).map((row) => row.split('\t'));
      const side = (column: number): string[] => rows.map((row) => row[column]);
      return writePairs(folder, side(0), side(1), sample.generated ? 'generated' : `news ${sample.part}`);
    });
  }

  /** From Hindi to English. `more` has the recipe's other keys. */
  async recipe(train: Sample, more: object = {}, test = DEV): Promise<object> {
    const source = async (sample: Sample): Promise<object> => {
      const { hi, en } = await this.pairs(sample);
      return { files: { hi, en } };
    };
    const corpus = { train: [await source(train)], dev: await source(DEV), test: { main: await source(test) } };
    return { name: 'bench', source: 'hi', target: 'en', corpus, ...more };
  }
}

function pairsIn(folder: string, lines: number, origin: string): Pairs {
  return {
    hi: join(folder, 'train.hi'),
    en: join(folder, 'train.en'),
    description: `${whole(lines)} lines, ${origin}`,
  };
}

async function writePairs(folder: string, hi: string[], en: string[], origin: string): Promise<Pairs> {
  const pairs = pairsIn(folder, hi.length, origin);
  await Promise.all([writeLines(pairs.hi, hi), writeLines(pairs.en, en)]);
  return pairs;
}
