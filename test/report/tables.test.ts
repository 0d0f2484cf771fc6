import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toCsv } from '../../mt/io/csv.js';
import { scoreCorpus } from '../../mt/metrics/score.js';
import { plainLatex } from '../../mt/report/latex.js';
import { TABLE_FORMATS } from '../../mt/report/tables.js';
import { compare, damaged, HOSTILE, pairs } from './support.js';

const { sources, references } = pairs(150);
const base = damaged(references, 0.3, 1);
const { results } = await compare('main', sources, references, [
  ['base', base],
  ['alike', damaged(references, 0.3, 2)],
  ['better', damaged(references, 0.1, 3), damaged(references, 0.1, 4)],
  ['worse', damaged(references, 0.5, 5)],
]);
const hostile = await compare(
  HOSTILE[3],
  sources,
  references,
  HOSTILE.map((name) => [name, base]),
);

const lineOf = (text: string, start: string) => text.split('\n').find((line) => line.startsWith(start))!;

test('the results are those of the scorer, and only real differences are significant', () => {
  const { bleu, chrf, ter, signature } = scoreCorpus(base, [references]);
  expect(results).toMatchObject({ set: 'main', sentences: 150, baseline: 'base', signatures: { bleu: signature } });
  expect(results.systems[0]).toMatchObject({ bleu: { score: bleu }, chrf: { score: chrf }, ter: { score: ter } });
  expect(results.systems.map((system) => system.bleu.difference?.significant)).toEqual([undefined, false, true, true]);
  expect(JSON.parse(TABLE_FORMATS.json.write([results]))).toEqual([results]);
});

test('Markdown and LaTeX give intervals and the spread over seeds, and mark what is not significant', () => {
  const [markdown, latex] = [TABLE_FORMATS.markdown.write([results]), TABLE_FORMATS.latex.write([results])];
  const { score, spread, low, high, difference } = results.systems[2].bleu;
  const [mean, deviation, from, to, gain] = [score, spread!, low, high, difference!.value].map((x) => x.toFixed(2));
  expect(lineOf(markdown, '| better')).toContain(`| ${mean} ± ${deviation} [${from}, ${to}] | +${gain} (p ≤ 0.002) |`);
  expect(lineOf(markdown, '| alike').split('|')[3]).toContain('not significant');
  expect(latex).toContain(`better & ${mean} $\\pm$ ${deviation} & $\\mathbf{+${gain}}$ &`);
  expect(latex).toMatch(/^alike & [\d.]+ & \$[+-][\d.]+\$ &.*\n & \{\\scriptsize \[.*?\]\} & \{\\scriptsize n\.s\.\}/m);
  expect(latex).toMatch(/^[\n -~]*$/);
  for (const table of [markdown, latex]) expect(table).toContain(results.signatures.ter);
});

test('in the CSV, a loss is a number and not a formula', () => {
  const rows = parse<Record<string, string>>(TABLE_FORMATS.csv.write([results]), { columns: true });
  expect(rows).toHaveLength(16);
  const worse = rows.find(({ system, metric }) => system === 'worse' && metric === 'BLEU')!;
  expect(Number(worse.difference)).toBeCloseTo(results.systems[3].bleu.difference!.value, 3);
  expect(worse).toMatchObject({ baseline: 'base', significant: 'true', difference: expect.stringMatching(/^-\d/) });
});

test('names stay text in every format', () => {
  const [markdown, latex, csv] = (['markdown', 'latex', 'csv'] as const).map((format) =>
    TABLE_FORMATS[format].write([hostile.results]),
  );
  const systems = new Set(parse(csv, { from: 2 }).map((row) => row[1]));
  expect([...systems]).toEqual(HOSTILE.map((name) => (name === '=1+1' ? "'=1+1" : name)));
  expect(latex).toContain('\n50\\% \\& \\$5\\_a & ');
  expect(latex).toContain('\\caption{Results on 50\\% \\& \\$5\\_a (');
  expect(latex).toContain('\n{[}x] \\textbar{} *y* \\textbackslash{}z \\$\\& \\#\\{\\textasciitilde{}');
  expect(markdown).toContain('\n| \\[x\\] \\| \\*y\\* \\\\z \\$\\& ');
  expect(markdown).not.toMatch(/(?<!\\)</);
});

const marks = fc.string({ unit: fc.constantFrom(...'\\{}$&#^_%~<>|[]*-=+@",\n\r\t aक') });

test('any text comes back from the CSV, and none of it as a formula', async () => {
  const property = fc.property(marks, (text) => {
    const [[, cell]] = parse(toCsv([['first', text]]), { record_delimiter: '\n' });
    expect([text, `'${text}`]).toContain(cell);
    expect(cell).not.toMatch(/^[=+\-@\t\r]/);
  });
  await fc.assert(property, { seed: 1 });
});

test('no text leaves a mark that LaTeX would act on', async () => {
  const property = fc.property(marks, (text) => {
    const rest = plainLatex(text).replace(/\\text[a-z]+\{\}|\\[&%$#_{}]|\{[[*-]\}/g, 'x');
    expect(rest).not.toMatch(/[\\{}$&#^_%~<>|\n]|^[[*]|--/);
  });
  await fc.assert(property, { seed: 1 });
});
