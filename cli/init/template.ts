import { basename, dirname, isAbsolute, relative, resolve } from 'node:path';
import { stringify } from 'yaml';
import { LENGTH_LIMITS } from '../../mt/corpus/defaults.js';
import type { Languages } from '../../mt/corpus/pair.js';
import { language } from '../../mt/text/languages.js';
import type { Corpus, Survey } from './survey.js';

export const SCHEMA_FILE = 'recipe.schema.json';

/** On one line, and quoted wherever YAML would read it as anything else. */
function flow(value: unknown): string {
  const defaultStringType = JSON.stringify(value).includes('\\n') ? 'QUOTE_DOUBLE' : 'PLAIN';
  const options = { collectionStyle: 'flow', defaultStringType, doubleQuotedAsJSON: true, lineWidth: 0 } as const;
  // As an item of a list, since a comma or a bracket needs quotes only inside one.
  return stringify([value], options).trim().slice(2, -2);
}

const oneOrList = (paths: string[]): string | string[] => (paths.length > 1 ? paths : paths[0]);

/** The text of a recipe that is to be saved as `file`. Without training files, it has names to replace. */
export function recipeText(file: string, found: Survey, { source, target }: Languages): string {
  const folder = dirname(resolve(file));
  function near(path: string): string {
    const inside = relative(folder, path);
    return isAbsolute(path) && inside.startsWith('..') ? path : inside;
  }
  function entry(corpus: Corpus): string {
    const [first, ...references] = corpus.map(near);
    return flow(
      references.length > 0 ? { files: { [source]: first, [target]: oneOrList(references) } } : { file: first },
    );
  }
  const example = (part: string): string =>
    flow({ files: { [source]: `${part}.${source}`, [target]: `${part}.${target}` } });

  const train = found.train.length > 0 ? found.train.map(entry) : [example('train')];
  // Further dev sets are scored as test sets, which also keeps their sentences out of training.
  const [dev, ...otherDevs] = found.dev;
  const tests = [...found.test, ...otherDevs].map(
    (corpus, _, all) => `${flow(all.length > 1 ? near(corpus[0]) : 'main')}: ${entry(corpus)}`,
  );
  const monolingual = found.monolingual.map((path) => ({ file: near(path) }));
  const taught = found.treebank.train.length > 0;
  const treebank = taught
    ? { train: oneOrList(found.treebank.train.map(near)), dev: found.treebank.dev.map(near)[0] }
    : { train: 'treebank.conllu' };
  const unless = (used: unknown): string => (used ? '' : '# ');

  return `# yaml-language-server: $schema=${SCHEMA_FILE}
# Give this file to \`dubhashi run\`. Paths are relative to it, and \${NAME} reads the environment.
name: ${flow(basename(folder) || 'mine')}
source: ${source}
target: ${target}

corpus:
  # Line-aligned files, or { file: pairs.tsv } (also CSV, JSON Lines, TMX, Parquet or an archive),
  # { url: https://... } or { catalogue: iitb/train }.
  train:
${train.map((line) => `    - ${line}`).join('\n')}
  # Training is steered by dev, and the results are from test. Either is held out of train unless it is named.
  ${unless(dev)}dev: ${dev ? entry(dev) : example('dev')}
  ${unless(tests[0])}test:
${(tests[0] ? tests.map((line) => `    ${line}`) : [`  #   main: ${example('test')}`]).join('\n')}
  # More ${language(target).name} text, for a phrase-based system's language model.
  ${unless(monolingual[0])}monolingual: ${flow(monolingual[0] ? monolingual : [{ file: `mono.${target}` }])}

prepare:
  lowercase: false
  maxLength: ${LENGTH_LIMITS.maxLength} # longer training pairs are dropped

# A treebank of ${language(source).name} teaches the analyser, which gives the factors pos, morph and lemma.
${unless(taught)}analyser:
${unless(taught)}  treebank: ${flow(treebank)}

# Each system is compared with the first.
systems:
  # Phrase-based: the quickest to train, and strong on a small corpus.
  classic: { engine: phrase }
  # The presets are tiny, small, and base for a GPU. \`steps\` or \`epochs\` sets how long it trains.
  plain: { engine: neural, preset: small }
  ${unless(taught)}factored: { engine: neural, preset: small, factors: [subwordTag, pos, morph] }
`;
}
