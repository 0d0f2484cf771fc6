import { escapeUTF8 as escape } from 'entities';
import type { Languages } from '../corpus/pair.js';
import type { CorpusStats } from '../corpus/stats.js';
import type { Scores } from '../metrics/score.js';
import type { Validation } from '../neural/training/history.js';
import { corpusTable } from './corpus-table.js';
import { SYNTHETIC_NOTE, whole } from './format.js';

export interface Sample {
  source: string;
  translation: string;
  reference: string;
}

export interface SystemReport {
  name: string;
  seed: number;
  scores: Record<string, Scores>;
  validations: Validation[];
  samples: Sample[];
}

export interface Report {
  run: string;
  recipe: Languages;
  synthetic: boolean;
  stages: { name: string; subject: string; cached: boolean; seconds: number; summary: string }[];
  stats?: CorpusStats;
  systems: SystemReport[];
}

const STYLE = `:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
  body { max-width: 64rem; margin: 2rem auto; padding: 0 1rem }
  section, pre { overflow-x: auto }
  table { border-collapse: collapse; font-variant-numeric: tabular-nums }
  th, td { padding: .25rem 1.25rem .25rem 0; border-bottom: 1px solid #8884; text-align: left; vertical-align: top }`;

/** Everything that reaches the page passes through here as text. An empty table is left out. */
function table(title: string, header: string[], rows: (string | number)[][]): string {
  const row = (tag: string, cells: (string | number)[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${escape(String(cell))}</${tag}>`).join('')}</tr>`;
  const body = rows.map((cells) => row('td', cells)).join('\n');
  return body && `<section><h2>${escape(title)}</h2><table>${row('th', header)}\n${body}</table></section>`;
}

function resultsTable(systems: SystemReport[]): string {
  const rows = systems.flatMap(({ name, seed, scores }) =>
    Object.entries(scores).map(([set, s]) => [name, seed, set, s.bleu.toFixed(2), s.chrf.toFixed(2), s.signature]),
  );
  return table('Results', ['System', 'Seed', 'Test set', 'BLEU', 'chrF', 'BLEU signature'], rows);
}

function systemTables({ name, seed, validations, samples }: SystemReport): string[] {
  const curve = validations.map((v) => [whole(v.step), v.loss.toFixed(3), v.perplexity.toFixed(2), v.bleu.toFixed(2)]);
  const lines = samples.map(({ source, translation, reference }) => [source, translation, reference]);
  return [
    table(`${name}, seed ${seed}: validation`, ['Step', 'Loss', 'Dev perplexity', 'Dev BLEU (greedy)'], curve),
    table(`${name}, seed ${seed}: translations`, ['Source', 'Translation', 'Reference'], lines),
  ];
}

/** One self-contained page. */
export function renderReport({ run, recipe, synthetic, stages, stats, systems }: Report): string {
  const steps = stages.map((s) => [s.name, s.subject, s.summary, s.cached ? 'cached' : `${s.seconds.toFixed(1)} s`]);
  return [
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
    `<title>${escape(run)}</title><style>${STYLE}</style><h1>${escape(run)}</h1>`,
    synthetic ? `<p><strong>${SYNTHETIC_NOTE}</strong></p>` : '',
    resultsTable(systems),
    ...systems.flatMap(systemTables),
    stats ? table('Corpus', ...corpusTable(stats, recipe)) : '',
    table('Stages', ['Stage', 'On', 'Result', 'Time'], steps),
    `<h2>Recipe</h2><pre>${escape(JSON.stringify(recipe, null, 2))}</pre></html>`,
  ].join('\n');
}
