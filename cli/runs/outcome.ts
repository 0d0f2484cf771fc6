import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Sample } from '../../activities/report/copies.js';
import { count, SYNTHETIC_NOTE } from '../../mt/format.js';
import { METRIC_NAMES } from '../../mt/metrics/metrics.js';
import { duration } from '../../mt/report/duration.js';
import { differenceText, hasDifferences, hasSeeds, intervalText, scoreText } from '../../mt/report/results.js';
import type { SetResults } from '../../mt/report/results.js';
import type { RunResult } from '../../workflows/run-state.js';
import { commandLine, shortPath, table } from '../print.js';

const SAMPLES_SHOWN = 3;
/** More would not fit a terminal. */
const METRICS_SHOWN = ['bleu', 'chrf'] as const;

function resultsTable(results: SetResults): string {
  const { set, sentences, baseline, systems } = results;
  const columns = (...cells: string[]): string[] => cells.slice(0, hasDifferences(results) ? 3 : 2);
  const header = METRICS_SHOWN.flatMap((metric) => columns(METRIC_NAMES[metric], '95% interval', 'Difference'));
  const rows = systems.map((system) => [
    system.name,
    ...METRICS_SHOWN.flatMap((metric) => {
      const difference = system.name === baseline ? 'baseline' : differenceText(system[metric]);
      return columns(scoreText(system[metric]), intervalText(system[metric]), difference);
    }),
  ]);
  const seeds = hasSeeds(results) ? ', with the mean ± standard deviation over seeds' : '';
  return `Test set ${set}, ${count(sentences, 'sentence')}${seeds}:\n${table(['System', ...header], rows)}`;
}

/** A model's own scores are shown where the results table does not give them. */
function modelsTable({ systems, results }: RunResult): string {
  const sets = !results || results.some(hasSeeds) ? Object.keys(systems[0].scores) : [];
  const rows = systems.map(({ name, seed, model, trainSeconds, scores }) => [
    ...[name, seed, ...sets.map((set) => scores[set].bleu.toFixed(2))],
    ...[duration(trainSeconds), shortPath(model)],
  ]);
  return table(['System', 'Seed', ...sets.map((set) => `BLEU on ${set}`), 'Training', 'Model'], rows);
}

/** The place among the models of the best system's first, on the first test set. */
function winner({ systems, results = [] }: RunResult): number {
  const [best] = results[0]?.systems.toSorted((a, b) => b.bleu.score - a.bleu.score) ?? [];
  return Math.max(
    0,
    systems.findIndex(({ name }) => name === best?.name),
  );
}

function nextSteps({ run }: RunResult, { name, model }: RunResult['systems'][number], input?: string): string {
  const steps: [string[], string][] = [
    [['report', run], 'tables, charts and sentences'],
    [['models', 'export', shortPath(model)], `${name}, as one file`],
    [['up'], 'every run and its stages, in the Temporal UI'],
  ];
  const lines = steps.map(([args, purpose]) => `${commandLine(args)}    # ${purpose}`);
  return ['Next:', commandLine(['translate', '--model', shortPath(model)], input), ...lines].join('\n  ');
}

/** The scores, a few of the best system's translations, and what to type next. */
export async function describeResult(result: RunResult): Promise<string> {
  const index = winner(result);
  const system = result.systems[index];
  // The user may have deleted the file.
  const all: Sample[][] = await readFile(join(dirname(result.report), 'samples.json'), 'utf8').then(
    JSON.parse,
    () => [],
  );
  const samples = all[index]?.slice(0, SAMPLES_SHOWN) ?? [];
  const paragraphs = [
    ...(result.results ?? []).map(resultsTable),
    system && modelsTable(result),
    result.synthetic && SYNTHETIC_NOTE,
    samples.length > 0 && result.systems.length > 1 && `As ${system.name} translates:`,
    ...samples.map((s) => `Source:       ${s.source}\nTranslation:  ${s.translation}\nReference:    ${s.reference}`),
    `Report: ${shortPath(result.report)}`,
    system && nextSteps(result, system, samples[0]?.source),
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}
