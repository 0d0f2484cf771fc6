import type { Command } from 'commander';
import { InputError } from '../../mt/errors.js';
import { parseName } from '../../store/models.js';
import { Registry } from '../../store/registry.js';
import { Store } from '../../store/store.js';
import { describeDecision } from '../../workflows/verdict.js';
import { wholeNumber } from '../input.js';
import { MODEL_ADDRESS } from '../model-option.js';
import { describeEntry, namesTable } from '../models/list.js';
import { withOfferOptions } from '../models/options.js';
import type { OfferFlags } from '../models/options.js';
import { printResult } from '../print.js';

interface Json {
  json?: boolean;
}

const NAME = 'a name in the registry';

export function register(program: Command): void {
  const models = program.command('models').description('Keep named models, and choose which version is in production.');
  models
    .command('list')
    .description("List the names, or one name's versions and decisions.")
    .argument('[name]', NAME)
    .option('--json', 'print them as JSON, with the hashes of their files and data')
    .action(async (name: string | undefined, { json }: Json) => {
      const registry = new Registry(new Store());
      if (name !== undefined) return printResult(await registry.get(name), json, describeEntry);
      const entries = await registry.all();
      if (entries.length > 0 || json) return printResult(entries, json, namesTable);
      console.error('There are no models yet; `dubhashi models promote NAME RUN` registers one.');
    });
  withOfferOptions(models.command('promote'))
    .description('Register a model, and put it into production if it beats the one there; exits with 1 if it does not.')
    .argument('<name>', `${NAME}, or a new one`)
    .argument('<candidate>', `a run's id, ${MODEL_ADDRESS}`)
    .option('--json', 'print the decision as JSON')
    .action(async (name: string, candidate: string, flags: OfferFlags & Json) => {
      const result = await (await import('../models/promote.js')).promote(name, candidate, flags);
      printResult(result, flags.json, ({ summary }) => summary);
      if (result.decision?.outcome === 'refused') process.exitCode = 1;
    });
  models
    .command('rollback')
    .description('Put back the version that production replaced.')
    .argument('<name>', NAME)
    .option('--to <version>', 'go back further, to this one', wholeNumber(1, 1e9))
    .option('--json', 'print the decision as JSON')
    .action(async (name: string, { to, json }: { to?: number } & Json) => {
      const decision = await (await import('../models/rollback.js')).rollBack(new Store(), name, to);
      printResult(decision, json, () => describeDecision(name, decision));
    });
  models
    .command('export')
    .description('Write a model as one file, which `translate --model` reads on any machine; prints its path.')
    .argument('<model>', MODEL_ADDRESS)
    .option('--out <file>', 'where to write it (default: NAME-VERSION.tar)')
    .action(async (model: string, { out }: { out?: string }) =>
      console.log(await (await import('../models/export.js')).exportModel(model, out)),
    );
  models
    .command('remove')
    .description('Take a version that is not in production out of the registry, so that `prune` can free its files.')
    .argument('<name@version>', 'such as news@3')
    .action(async (address: string) => {
      const { name, version } = parseName(address) ?? {};
      if (!name || version === undefined) throw new InputError(`expected NAME@VERSION, not ${address}`);
      await new Registry(new Store()).removeVersion(name, version);
      console.log(`${address} removed`);
    });
}
