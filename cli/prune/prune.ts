import { count } from '../../mt/format.js';
import type { Entry } from '../../store/backend.js';
import { findGarbage, prune } from '../../store/prune.js';
import { Store } from '../../store/store.js';
import { withTemporal } from '../../workers/temporal.js';
import { table } from '../print.js';
import { findNeeds } from './needs.js';
import type { PruneOptions } from './options.js';

function size(entries: Entry[]): string {
  const total = entries.reduce((sum, { bytes }) => sum + bytes, 0);
  const [unit, scale] = total >= 1e9 ? ['GB', 1e9] : total >= 1e6 ? ['MB', 1e6] : ['kB', 1e3];
  return `${(total / scale).toFixed(1)} ${unit}`;
}

export async function pruneStore(options: PruneOptions): Promise<void> {
  const store = new Store();
  const { needs, runs } = await withTemporal((temporal) => findNeeds(temporal, store, options));
  const rows = [...runs].map(([run, reason]) => [run, reason ? `yes: ${reason}` : 'no']);
  console.log(runs.size > 0 ? `${table(['Run', 'Kept'], rows)}\n` : 'This Temporal server has no runs.');

  const { files, records, checkpoints } = await (options.dryRun ? findGarbage : prune)(store, needs);
  const all = [...files, ...records, ...checkpoints];
  if (all.length === 0) return console.log(`Nothing to remove from ${store.address}.`);
  const trainings = new Set(checkpoints.map(({ name }) => name.split('/')[1])).size;
  const parts = [
    files.length > 0 && count(files.length, 'file'),
    records.length > 0 && count(records.length, 'stage record'),
    trainings > 0 && `the checkpoints of ${count(trainings, 'training')} (${size(checkpoints)})`,
  ];
  const verb = options.dryRun ? 'Would free' : 'Freed';
  console.log(`${verb} ${size(all)} in ${store.address}: ${parts.filter(Boolean).join(', ')}.`);
}
