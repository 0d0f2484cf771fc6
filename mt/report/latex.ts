import { count } from '../format.js';
import type { Estimate } from '../metrics/compare.js';
import { METRIC_NAMES, METRICS } from '../metrics/metrics.js';
import { hasDifferences, intervalText, methodText, pText, scoreText, signed } from './results.js';
import type { SetResults } from './results.js';

const COMMANDS: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '±': '$\\pm$',
};

/** Braces keep `[` and `*` from being read as arguments of the row's end before them, and `--` from becoming a dash. */
export function plainLatex(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\\~^<>|±&%$#_{}]/g, (mark) => COMMANDS[mark] ?? `\\${mark}`)
    .replace(/^[[*]|-(?=-)/g, '{$&}');
}

const row = (cells: string[]): string => `${cells.join(' & ')} \\\\`;
const small = (text: string): string => `{\\scriptsize ${text}}`;

/** A score over its interval, and a difference over its p-value. */
function cells(estimate: Estimate, differences: boolean): [above: string, below: string][] {
  const { difference } = estimate;
  const score: [string, string] = [plainLatex(scoreText(estimate)), small(intervalText(estimate))];
  if (!difference) return differences ? [score, ['', '']] : [score];
  const value = signed(difference.value);
  return [
    score,
    difference.significant
      ? [`$\\mathbf{${value}}$`, small(`$${pText(difference).replace('≤', '\\leq')}$`)]
      : [`$${value}$`, small('n.s.')],
  ];
}

export function latexTable(results: SetResults): string {
  const { set, sentences, signatures, systems } = results;
  const differences = hasDifferences(results);
  const header = METRICS.flatMap((metric) => [METRIC_NAMES[metric], ...(differences ? ['$\\Delta$'] : [])]);
  const rows = systems.map((system) => {
    const pairs = METRICS.flatMap((metric) => cells(system[metric], differences));
    return [plainLatex(system.name), '']
      .map((name, line) => row([name, ...pairs.map((pair) => pair[line])]))
      .join('\n');
  });
  const caption = `Results on ${set} (${count(sentences, 'sentence')}). ${methodText(results)}`;
  return [
    '% Needs \\usepackage{booktabs, graphicx}.',
    ...METRICS.map((metric) => `% ${METRIC_NAMES[metric]}: ${signatures[metric]}`),
    '\\begin{table*}',
    '\\centering\\small\\setlength{\\tabcolsep}{4pt}',
    // Shrunk only if it is wider than the page.
    '\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%',
    `\\begin{tabular}{l${'r'.repeat(header.length)}}`,
    '\\toprule',
    row(['System', ...header]),
    '\\midrule',
    rows.join('\n\\addlinespace\n'),
    '\\bottomrule',
    '\\end{tabular}}',
    `\\caption{${plainLatex(caption)}${differences ? ' Significant differences are bold; n.s.\\ is not significant.' : ''}}`,
    '\\end{table*}',
  ].join('\n');
}
