// node dist/bench/faults.js [SEED]: 50 faults against a Temporal server, SeaweedFS and two workers.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runCampaign } from './faults/campaign.js';
import { KINDS } from './faults/kinds.js';
import type { KindName } from './faults/kinds.js';
import { canFillDisk } from './faults/machine.js';
import { planFaults } from './faults/plan.js';
import { VALIDATE_EVERY } from './faults/recipe.js';
import { lossesIn } from './faults/step-log.js';
import { printTable } from './support.js';

const folder = await mkdtemp(join(tmpdir(), 'dubhashi-faults-'));
if (!canFillDisk(folder))
  throw new Error('A full disk needs a mount of its own: run this as root, or under `unshare -rm`.');
console.error(`The logs are in ${folder}, which is kept if a check fails.`);

const kinds = Object.keys(KINDS) as KindName[];
const { struck, missed, trials } = await runCampaign(folder, planFaults(Number(process.argv[2] ?? 1), kinds), 60_000);
await rm(folder, { recursive: true });

printTable(
  ['fault', 'struck', 'in'],
  kinds.map((kind) => {
    const hit = struck.filter((fault) => fault.kind === kind).map(({ activity }) => activity);
    return [kind, hit.length, [...new Set(hit)].join(', ')];
  }),
);
console.log(
  `\n${struck.length} faults struck in ${trials.length} runs; ${missed} more hit nothing and were made again.`,
);
console.log('Every run ended with the scores, models and translations of the undisturbed one, and left no process.');
const lost = Math.max(...trials.map(({ steps }) => lossesIn(steps).updates));
console.log(`No checkpoint was lost, and at most ${lost} updates at once, with ${VALIDATE_EVERY} between validations.`);
