// Times `score` beside sacreBLEU's command on the same work, and checks that the two agree.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readLines, writeLines } from '../mt/io/lines.js';
import type { Metric } from '../mt/metrics/metrics.js';
import { Random } from '../mt/random.js';
import { writeLargeCorpus } from './large-corpus.js';
import { dataPath, dubhashi, megabytes, peerPath, printTable, timeCommand, withTemporaryFolder } from './support.js';
import type { CommandLine, Timing } from './support.js';

const { values } = parseArgs({
  options: {
    lines: { type: 'string', default: '2500,100000' },
    langs: { type: 'string', default: 'en,hi' },
    // sacreBLEU gives chrF or chrF++ in one run, but not both.
    rows: { type: 'string', default: 'bleu,chrf,chrfPlusPlus,ter,bleu+chrf+ter' },
    // 0 times the scores alone.
    resamples: { type: 'string', default: '1000' },
    runs: { type: 'string', default: '5' },
  },
});
const paired = values.resamples !== '0';
const python = peerPath('OPENNMT_PYTHON');

/** A command slower than this is run once. */
const PATIENCE_SECONDS = 10;
/** The share of words that each of the two systems gets wrong. */
const ERROR_RATES = [0.42, 0.4];

interface Files {
  reference: string;
  /** The baseline, then the other. */
  systems: string[];
}

/** The news test set where it is large enough, and otherwise generated sentences, none of them repeated. */
async function referenceLines(folder: string, lang: string, size: number): Promise<string[]> {
  const real = await readLines(dataPath(`news/test.${lang}`));
  if (size <= real.length) return real.slice(0, size);
  await writeLargeCorpus(folder, { pairs: size });
  return readLines(join(folder, `train.${lang}`));
}

/** A stand-in for a system's output: some words are dropped, added or replaced, and a phrase is moved. */
function garble(lines: string[], rate: number, random: Random): string[] {
  const sentences = lines.map((line) => line.split(' '));
  const other = (): string => random.pick(random.pick(sentences));
  return sentences.map((sentence) => {
    const words = sentence.flatMap((word) =>
      random.next() < rate ? random.pick([[], [word, other()], [other()], [other()]]) : word,
    );
    const phrase = words.splice(random.below(words.length), 1 + random.below(4));
    return words.toSpliced(random.below(words.length + 1), 0, ...phrase).join(' ');
  });
}

async function writeFiles(folder: string, lang: string, size: number): Promise<Files> {
  const lines = await referenceLines(folder, lang, size);
  const [reference, ...systems] = ['reference', 'baseline', 'system'].map((name) => join(folder, name));
  await writeLines(reference, lines);
  for (const [i, rate] of ERROR_RATES.entries()) await writeLines(systems[i], garble(lines, rate, new Random(i)));
  return { reference, systems };
}

/** With this variable set, Node reads a certificate bundle as it starts, which is no part of scoring. */
const env = { NODE_EXTRA_CA_CERTS: undefined };

async function fastest(command: CommandLine, stdout: string): Promise<Timing> {
  const timings = [await timeCommand(command, { stdout, env })];
  while (timings.length < Number(values.runs) && timings[0].seconds < PATIENCE_SECONDS) {
    timings.push(await timeCommand(command, { stdout, env }));
  }
  return timings.sort((a, b) => a.seconds - b.seconds)[0];
}

function ourCommand({ reference, systems }: Files, metrics: Metric[]): CommandLine {
  const test = paired ? ['--baseline', systems[0], '--resamples', values.resamples] : [];
  return dubhashi('score', ...systems, '--ref', reference, '--metrics', metrics.join(), '--json', ...test);
}

function peerCommand(python: string, { reference, systems }: Files, metrics: Metric[], lang: string): CommandLine {
  return [
    ...[python, '-m', 'sacrebleu', reference, '--input', ...systems, '--format', 'text', '--width', '4', '--no-color'],
    ...['--metrics', ...metrics.map((metric) => (metric === 'chrfPlusPlus' ? 'chrf' : metric))],
    ...(metrics.includes('chrfPlusPlus') ? ['--chrf-word-order', '2'] : []),
    ...['--tokenize', lang === 'hi' ? 'intl' : '13a'],
    ...(paired ? ['--paired-bs', '--paired-bs-n', values.resamples] : []),
  ];
}

/** The largest difference between the two tools' scores. sacreBLEU's JSON fails on a test of chrF, so this reads its table. */
async function largestGap(outputs: string[], { systems }: Files, metrics: Metric[]): Promise<number> {
  const [json, table] = await Promise.all(outputs.map((path) => readFile(path, 'utf8')));
  const gaps = systems.flatMap((system, s) => {
    const cells = table.split(`${system} │`)[1].split('│');
    return metrics.map((metric, m) => Math.abs(JSON.parse(json)[s][metric] - parseFloat(cells[m])));
  });
  return Math.max(...gaps);
}

async function measure(folder: string, files: Files, lang: string, metrics: Metric[]): Promise<string[]> {
  const outputs = ['ours.json', 'theirs.txt'].map((name) => join(folder, name));
  const describe = ({ seconds, cpuSeconds, peakBytes }: Timing): string =>
    `${seconds.toFixed(2)} s, ${cpuSeconds.toFixed(2)} CPU s, ${megabytes(peakBytes)}`;
  const ours = await fastest(ourCommand(files, metrics), outputs[0]);
  if (!python) return [describe(ours)];
  const theirs = await fastest(peerCommand(python, files, metrics, lang), outputs[1]);
  const ratios = [theirs.seconds / ours.seconds, theirs.cpuSeconds / ours.cpuSeconds];
  const gap = await largestGap(outputs, files, metrics);
  return [describe(ours), describe(theirs), ...ratios.map((ratio) => `${ratio.toFixed(1)}x`), gap.toFixed(4)];
}

const rows: string[][] = [];
await withTemporaryFolder(async (folder) => {
  for (const size of values.lines.split(',')) {
    for (const lang of values.langs.split(',')) {
      const files = await writeFiles(folder, lang, Number(size));
      for (const row of values.rows.split(',')) {
        rows.push([size, lang, row, ...(await measure(folder, files, lang, row.split('+') as Metric[]))]);
        console.error(rows.at(-1)?.join('  '));
      }
    }
  }
});
console.log(`Two systems, ${paired ? `a paired bootstrap of ${values.resamples} resamples` : 'scores alone'}\n`);
printTable(['lines', 'language', 'metrics', 'Dubhashi', 'sacreBLEU', 'speed', 'by CPU time', 'largest gap'], rows);
