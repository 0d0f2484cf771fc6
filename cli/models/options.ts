// What `models promote` and `schedule create` share: which of a run's models is offered, and on what terms.
import { Option } from 'commander';
import type { Command } from 'commander';
import { InputError } from '../../mt/errors.js';
import { METRICS } from '../../mt/metrics/metrics.js';
import { checkName } from '../../store/models.js';
import type { Choice } from '../../workflows/candidate.js';
import type { Recipe } from '../../workflows/recipe.js';
import type { Terms } from '../../workflows/verdict.js';

export type OfferFlags = Partial<Choice> & Omit<Terms, 'name'>;

export function withOfferOptions(command: Command): Command {
  return command
    .option('--system <name>', 'the system to offer, where the recipe has several')
    .option('--seed <n>', "which of that system's models (default: its first seed)", Number)
    .option('--gate <set>', 'the test set on which it must beat production (default: the first)')
    .addOption(new Option('--metric <name>', 'what it must be better in').choices(METRICS).default('bleu'))
    .option('--assume-unseen', 'vouch that the gate set is not in training data of which there is no record');
}

export function termsOf(name: string, { gate, metric, assumeUnseen }: OfferFlags): Terms {
  return { name: checkName(name), gate, metric, assumeUnseen };
}

/** Never the best on a test set, which would then no longer be a fair gate. */
export function choiceOf({ systems }: Recipe, flags: Partial<Choice>): Choice {
  const names = Object.keys(systems);
  if (names.length === 0) throw new InputError('the recipe has no systems, so it makes no model');
  const system = flags.system ?? (names.length === 1 ? names[0] : undefined);
  if (system === undefined || !names.includes(system)) {
    throw new InputError(`choose the system with --system: ${names.join(', ')}`);
  }
  const { seeds } = systems[system];
  const { seed = seeds[0] } = flags;
  if (!seeds.includes(seed)) throw new InputError(`--seed takes ${seeds.join(', ')} for the system ${system}`);
  return { system, seed };
}
