import { count } from '../../mt/format.js';
import type { ModelVersion } from '../../store/model-version.js';
import type { Entry } from '../../store/registry.js';
import { describeDecision } from '../../workflows/verdict.js';
import { localTime, table } from '../print.js';

const kind = ({ engine, text }: ModelVersion): string => `${engine}, ${text.source} to ${text.target}`;

function source({ origin }: ModelVersion): string {
  if (!origin) return 'made elsewhere';
  const warm = origin.warmStart ? `, from ${origin.warmStart.address}` : '';
  return `${origin.run} (${origin.system}, seed ${origin.seed}${warm})`;
}

function state({ production, earlier, decisions }: Entry, version: number): string {
  if (version === production) return 'production';
  if (earlier.includes(version)) return 'replaced';
  const last = decisions.findLast((made) => made.version === version);
  return !last ? 'not judged' : last.outcome === 'refused' ? 'refused' : 'rolled back';
}

export function namesTable(entries: Entry[]): string {
  const rows = entries.map(({ name, production, versions, decisions }) => {
    const model = versions.find(({ version }) => version === production);
    const last = decisions.at(-1);
    const news = last ? `${localTime(last.time)} version ${last.version} ${last.outcome}` : '';
    return [name, model ? `version ${production} (${kind(model)})` : 'none', versions.length, news];
  });
  return table(['Name', 'Production', 'Versions', 'Last decision'], rows);
}

export function describeEntry(entry: Entry): string {
  const rows = entry.versions.map((model) => {
    const scores = Object.entries(model.origin?.scores ?? {}).map(([set, { bleu }]) => `${set} ${bleu.toFixed(2)}`);
    return [model.version, state(entry, model.version), kind(model), source(model), scores.join(', ')];
  });
  const decisions = entry.decisions.map((made) => `${localTime(made.time)}  ${describeDecision(entry.name, made)}`);
  return [
    table(['Version', 'State', 'Model', 'Run', 'BLEU in its run'], rows),
    `\n${count(decisions.length, 'decision')}:`,
    ...decisions,
  ].join('\n');
}
