// Times tokenising and BPE beside their peers, as whole commands. docs/benchmarks.md says how to run it.
import { readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { writeLargeCorpus } from './large-corpus.js';
import { dubhashi, megabytes, printTable, timeCommand, withTemporaryFolder } from './support.js';
import type { CommandLine } from './support.js';
import { bpePeers, tokenizerPeers } from './text-peers.js';
import type { Contender } from './text-peers.js';

const { values } = parseArgs({
  options: {
    megabytes: { type: 'string', default: '100' },
    merges: { type: 'string', default: '32000' },
    langs: { type: 'string', default: 'hi,en' },
    rows: { type: 'string', default: 'tokenize,bpe,start' },
    runs: { type: 'string', default: '3' },
  },
});
const size = Number(values.megabytes) * 1e6;
const wanted = values.rows.split(',');
const langs = values.langs.split(',');

/** A little under the generated corpus's mean, so that there is enough of it. */
const BYTES_PER_LINE = { hi: 150, en: 60 };

/** A command slower than this is run once. */
const PATIENCE_SECONDS = 10;

const rows: string[][] = [];

/** Adds the row of a command's fastest run, and returns its seconds. */
async function measure(task: string, { name, command, stdin, stdout }: Contender, ours?: number): Promise<number> {
  let best = await timeCommand(command, { stdin, stdout });
  for (let run = 1; run < Number(values.runs) && best.seconds < PATIENCE_SECONDS; run++) {
    const timing = await timeCommand(command, { stdin, stdout });
    if (timing.seconds < best.seconds) best = timing;
  }
  const ratio = ours ? `${(best.seconds / ours).toFixed(1)}x` : '';
  rows.push([task, name, best.seconds.toFixed(2), best.cpuSeconds.toFixed(2), megabytes(best.peakBytes), ratio]);
  console.error(rows.at(-1)?.join('  '));
  return best.seconds;
}

/** Times our commands and then the peers, each of which is set against the slowest of ours. */
async function compare(task: string, ours: Contender[], peers: Contender[]): Promise<void> {
  let slowest = 0;
  for (const contender of ours) slowest = Math.max(slowest, await measure(task, contender));
  for (const peer of peers) await measure(task, peer, slowest);
}

/** Cuts a text to the size asked for, and also saves its two halves, for the peers that run as two processes. */
async function cut(path: string): Promise<string[]> {
  if ((await stat(path)).size < size) throw new Error(`${path} is smaller than ${megabytes(size)}`);
  const whole = await readFile(path);
  const [middle, end] = [size / 2, size].map((offset) => whole.lastIndexOf('\n', offset) + 1);
  await writeFile(path, whole.subarray(0, end));
  await writeFile(`${path}.1`, whole.subarray(0, middle));
  await writeFile(`${path}.2`, whole.subarray(middle, end));
  return [`${path}.1`, `${path}.2`];
}

async function benchmark(folder: string, lang: string): Promise<void> {
  const [text, tokens, codes, out] = ['train', 'tokens', 'codes', 'out'].map((name) => join(folder, `${name}.${lang}`));
  const ours = (command: CommandLine, stdout: string, name = 'Dubhashi'): Contender => ({ name, command, stdout });
  const halves = await cut(text);
  const tokenize = dubhashi('tokenize', '--lang', lang, text);
  const learn = dubhashi('bpe', 'learn', '--merges', values.merges, tokens);
  await timeCommand(tokenize, { stdout: tokens });
  await timeCommand(learn, { stdout: codes });

  if (wanted.includes('tokenize')) {
    const both = [ours(tokenize, out), ours([...tokenize, '--compat'], out, 'Dubhashi --compat')];
    await compare(`tokenize ${lang}`, both, tokenizerPeers(lang, text, halves, out));
  }
  if (wanted.includes('bpe')) {
    const peers = bpePeers(tokens, values.merges, out);
    await compare(`bpe learn ${lang}`, [ours(learn, codes)], peers.learn);
    await compare(`bpe apply ${lang}`, [ours(dubhashi('bpe', 'apply', '--codes', codes, tokens), out)], peers.apply);
  }
  if (wanted.includes('start')) {
    const stdin = join(folder, 'line');
    await writeFile(stdin, lang === 'hi' ? 'डॉ. शर्मा ने कहा, "समय 10:30 है।"\n' : 'Dr. Rao said, "It isn\'t 10:30."\n');
    for (const args of [
      ['tokenize', '--lang', lang],
      ['detokenize', '--lang', lang],
      ['bpe', 'apply', '--codes', codes],
    ]) {
      await measure(`${args[0] === 'bpe' ? 'bpe apply' : args[0]} ${lang}, one line`, {
        name: 'Dubhashi',
        command: dubhashi(...args),
        stdin,
      });
    }
  }
}

await withTemporaryFolder(async (folder) => {
  await writeLargeCorpus(folder, { pairs: Math.ceil(size / BYTES_PER_LINE[langs.includes('en') ? 'en' : 'hi']) });
  for (const lang of langs) await benchmark(folder, lang);
});
console.log(`${megabytes(size)} of text for each language, ${values.merges} merges\n`);
printTable(['task', 'tool', 'seconds', 'CPU seconds', 'peak memory', "against Dubhashi's time"], rows);
