import type { SampleRequest } from '../../activities/rating.js';
import { InputError } from '../../mt/errors.js';
import type { Store } from '../../store/store.js';
import type { Temporal } from '../../workers/temporal.js';
import { textSettings } from '../../workflows/system.js';
import { runFindings } from '../../api/runs/findings.js';
import { findRun, stateOf } from '../../api/runs/inspect.js';
import { DEFAULT_SEED, DEFAULT_SENTENCES } from './options.js';
import type { RateOptions } from './options.js';

/** What to draw from a finished run. Of a system with several seeds, the first is rated. */
export async function sampleRequest(
  temporal: Temporal,
  store: Store,
  run: string,
  options: RateOptions,
): Promise<SampleRequest> {
  const state = stateOf(temporal, (await findRun(temporal, run))[1]);
  if (state !== 'completed') throw new InputError(`run ${run} is ${state}; only a completed run can be rated`);
  const { recipe, tests, systems: models } = await runFindings(temporal, store, run);
  const sets = Object.keys(tests).filter((name) =>
    models.some(({ translations }) => Object.hasOwn(translations, name)),
  );
  if (sets.length === 0) throw new InputError(`run ${run} translated no test set, so it has nothing to rate`);
  const { test: set = sets[0], sentences = DEFAULT_SENTENCES, seed = DEFAULT_SEED } = options;
  const firsts = models.filter(({ name }, i) => models.findIndex((model) => model.name === name) === i);
  const names = firsts.map(({ name }) => name);

  function check(kind: string, name: string, known: string[]): void {
    if (!known.includes(name)) throw new InputError(`run ${run} has no ${kind} ${name}; it has ${known.join(', ')}`);
  }
  check('test set', set, sets);
  for (const name of options.system ?? []) check('system', name, names);

  const systems = firsts
    .filter(({ name }) => (options.system ?? names).includes(name))
    .map(({ name, translations }) => ({ name, translations: translations[set] }));
  return { set, sentences, seed, text: textSettings(recipe), files: tests[set], systems };
}
