import { weightVector } from '../features.js';
import type { Reordering, Weights } from '../features.js';
import { LanguageModel } from '../lm/language-model.js';
import { phrasePrint } from '../table/table.js';
import { Chart } from './chart.js';
import { featuresOf, outputOf } from './derivation.js';
import type { Step } from './derivation.js';
import { END_AT, FIELDS, OPTION, START } from './lattice.js';
import { bestPaths } from './n-best.js';
import { INTEGERS, Options, PAIR } from './options.js';
import { Search } from './search.js';
import type { Source, Tables } from './tables.js';

export interface DecoderSettings {
  weights: Weights;
  reordering: Reordering;
  /** The hypotheses of each stack that are extended. The other limits of the search grow with it. */
  beam: number;
}

export interface Translation {
  steps: Step[];
  /** As `outputOf` gives them. */
  words: number[];
  score: number;
}

const POPS_PER_HYPOTHESIS = 5;
const FEWEST_OPTIONS = 20;
/** Many paths give the same words, so this many are tried for each translation asked for, and some to spare. */
const [PATHS_PER_TRANSLATION, SPARE_PATHS] = [6, 200];
/** Scored options are forgotten at this number, which bounds memory. */
const MOST_OPTIONS = 1_000_000;

/** Translates sentences of ids, on one thread. */
export class Decoder {
  private readonly languageModel: LanguageModel;
  private current: { options: Options; search: Search };

  constructor(
    private readonly tables: Tables,
    private readonly settings: DecoderSettings,
  ) {
    this.languageModel = new LanguageModel(tables.ngrams);
    this.current = this.begin();
  }

  /** Up to `count` translations with different words, best first. */
  translate(source: Source, count: number): Translation[] {
    if (this.current.options.size > MOST_OPTIONS) this.current = this.begin();
    const { options, search } = this.current;
    const finished = search.run(new Chart(source, this.tables.table, options));
    const { fields } = search.lattice;
    const found = new Map<number, Translation>();
    let tried = 0;
    for (const { path, score } of bestPaths(search.lattice, finished)) {
      const steps = path.toReversed().map((hypothesis) => ({
        start: fields[hypothesis * FIELDS + START],
        end: fields[hypothesis * FIELDS + END_AT],
        pair: options.integers[fields[hypothesis * FIELDS + OPTION] * INTEGERS + PAIR],
      }));
      const words = outputOf(this.tables, steps);
      const print = phrasePrint(words, 0, words.length);
      if (!found.has(print)) found.set(print, { steps, words, score });
      if (found.size === count || ++tried === count * PATHS_PER_TRANSLATION + SPARE_PATHS) break;
    }
    return [...found.values()];
  }

  features(source: Source, steps: Step[]): Float64Array {
    return featuresOf(this.tables, this.languageModel, source, steps);
  }

  private begin(): { options: Options; search: Search } {
    const { beam, reordering } = this.settings;
    const weights = weightVector(this.settings.weights);
    const options = new Options(
      this.tables,
      this.languageModel,
      weights,
      Math.max(FEWEST_OPTIONS, Math.floor(beam / 4)),
    );
    const limit = reordering.models.length > 0 ? reordering.limit : 0;
    const pruning = { beam, pops: beam * POPS_PER_HYPOTHESIS };
    const bidirectional = reordering.models.includes('bidirectional');
    return { options, search: new Search(options, this.languageModel, weights, limit, pruning, bidirectional) };
  }
}
