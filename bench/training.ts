// Times the training step beside OpenNMT-py's: the verses, Hindi to English, the same shape and batch size.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readLines, writeLines } from '../mt/io/lines.js';
import { whole } from '../mt/report/format.js';
import { language } from '../mt/text/languages.js';
import type { LanguageCode } from '../mt/text/languages.js';
import { timeOpenNmt } from './opennmt.js';
import { timeRun } from './recipe.js';
import { dataPath, dubhashi, megabytes, printTable, timeCommand, withTemporaryFolder } from './support.js';

const { values } = parseArgs({ options: { steps: { type: 'string', default: '150' } } });
const steps = Number(values.steps);

/** The peer's text: tokenised, lower-cased and segmented as ours is. */
async function segment(folder: string, lang: LanguageCode): Promise<string> {
  const [tokens, codes, subwords] = ['tokens', 'codes', 'subwords'].map((name) => join(folder, `${name}.${lang}`));
  const lines = await readLines(dataPath(`verses/train.${lang}`));
  await writeLines(
    tokens,
    lines.map((line) => language(lang).tokenize(line).join(' ').toLowerCase()),
  );
  await timeCommand(dubhashi('bpe', 'learn', '--merges', '4000', tokens), { stdout: codes });
  await timeCommand(dubhashi('bpe', 'apply', '--codes', codes, tokens), { stdout: subwords });
  return subwords;
}

const peer = await withTemporaryFolder(async (folder) =>
  timeOpenNmt({ source: await segment(folder, 'hi'), target: await segment(folder, 'en'), preset: 'small', steps }),
);
const rows = peer
  ? [['OpenNMT-py', 'adam', 'float32', whole(peer.targetTokensPerSecond), '', megabytes(peer.peakBytes)]]
  : [];

for (const [optimiser, precision] of [
  ['adam', 'float32'],
  ['adam', 'auto'],
  ['muon', 'auto'],
]) {
  const system = { engine: 'neural', preset: 'small', steps, optimiser, precision };
  const { result, peakBytes } = await timeRun({ systems: { system } }, 'train');
  const [{ tokensPerSecond = NaN }] = result.systems;
  const ratio = peer ? `${(tokensPerSecond / peer.targetTokensPerSecond).toFixed(2)}x` : '';
  rows.push(['Dubhashi', optimiser, precision, whole(tokensPerSecond), ratio, megabytes(peakBytes)]);
}
printTable(['tool', 'optimiser', 'precision', 'target tokens a second', 'against OpenNMT-py', 'peak memory'], rows);
