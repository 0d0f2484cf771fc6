// The analyser beside UDPipe 1: accuracy on HDTB and EWT, and the speed of annotating Hindi.
//
//   node dist/bench/analyser.js [--rows accuracy,speed] [--megabytes 100]
//
// UDPIPE is UDPipe 1's executable. Its models are kept as hi.udpipe and en.udpipe in the folder UDPIPE_MODELS; one
// that is not there is trained with UDPipe's default options, which takes far longer than all the rest.
import { existsSync } from 'node:fs';
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Analyser } from '../mt/analyser/analyser.js';
import type { Sentence } from '../mt/analyser/analysis.js';
import { evaluateAnalyser } from '../mt/analyser/evaluate.js';
import type { Accuracy } from '../mt/analyser/evaluate.js';
import { sampleSentences } from '../mt/analyser/sample.js';
import { readLines, writeLines } from '../mt/io/lines.js';
import type { LanguageCode } from '../mt/text/languages.js';
import { writeLargeCorpus } from './large-corpus.js';
import { dataPath, dubhashi, megabytes, peerPath, printTable, timeCommand, withTemporaryFolder } from './support.js';
import type { CommandLine, Timing } from './support.js';

const TREEBANKS = { hi: 'hindi-hdtb/PART.conll.gz', en: 'english-ewt/PART.conllu.gz' };
/** A Hindi line of the large corpus has more bytes than this, on average. */
const BYTES_PER_LINE = 120;

const { values: flags } = parseArgs({
  options: { rows: { type: 'string', default: 'accuracy,speed' }, megabytes: { type: 'string', default: '100' } },
});
const udpipe = peerPath('UDPIPE');
const udpipeModels = peerPath('UDPIPE_MODELS');

const treebank = (lang: LanguageCode, part: string): string =>
  dataPath(`treebanks/${TREEBANKS[lang].replace('PART', part)}`);
const readAll = (path: string, lang: LanguageCode): Promise<Sentence[]> => sampleSentences([path], lang, Infinity);

/** The command that tags lines of tokens with UDPipe, if it is there. */
async function udpipeTagger(lang: LanguageCode, folder: string): Promise<CommandLine | undefined> {
  if (!udpipe || !udpipeModels) return undefined;
  const model = join(udpipeModels, `${lang}.udpipe`);
  if (!existsSync(model)) {
    const [train, trained] = [join(folder, 'train.conllu'), join(folder, 'trained')];
    if (lang === 'en') {
      await writeLines(train, await readLines(treebank(lang, 'train')));
    } else {
      // UDPipe needs CoNLL-U with a universal tag, for which the treebank's own stands in.
      const rows = (await readAll(treebank(lang, 'train'), lang)).flatMap((words) => [
        ...words.map(({ form, lemma, pos, morph }, i) => [i + 1, form, lemma, pos, pos, morph, ...'____'].join('\t')),
        '',
      ]);
      await writeLines(train, rows);
    }
    const { seconds } = await timeCommand([udpipe, '--train', '--tokenizer=none', '--parser=none', trained, train]);
    await copyFile(trained, model);
    console.error(`UDPipe trained ${model} in ${seconds.toFixed(0)} s.`);
  }
  return [udpipe, '--tag', '--immediate', '--input=horizontal', model];
}

async function udpipeAccuracy(tagger: CommandLine, ours: Analyser, folder: string): Promise<Accuracy> {
  const { lang } = ours;
  const [stdin, stdout] = [join(folder, 'dev.txt'), join(folder, 'dev.conllu')];
  const gold = await readAll(treebank(lang, 'dev'), lang);
  await writeLines(
    stdin,
    gold.map((words) => words.map(({ form }) => form).join(' ')),
  );
  await timeCommand(tagger, { stdin, stdout });
  const tagged = await readAll(stdout, lang);
  let next = 0;
  return evaluateAnalyser(
    { lang, knows: (form) => ours.knows(form), analyse: () => tagged[next++] },
    treebank(lang, 'dev'),
  );
}

async function train(lang: LanguageCode, folder: string): Promise<string> {
  const model = join(folder, `${lang}.analyser`);
  if (existsSync(model)) return model;
  const timing = await timeCommand(
    dubhashi('analyser', 'train', treebank(lang, 'train'), '--lang', lang, '--out', model),
  );
  console.log(`Training (${lang}): ${timing.seconds.toFixed(1)} s, ${megabytes(timing.peakBytes)}\n`);
  return model;
}

async function compareAccuracy(folder: string): Promise<void> {
  const rows: string[][] = [];
  for (const lang of ['hi', 'en'] as const) {
    const add = (system: string, { unseen, ...all }: Accuracy): void => {
      for (const [name, { words, pos, lemma, agreement, morph }] of Object.entries({ all, unseen })) {
        rows.push([
          lang,
          system,
          `${name} ${words}`,
          ...[pos, lemma, agreement, morph].map((x) => x?.toFixed(2) ?? ''),
        ]);
      }
    };
    const ours = await Analyser.load(await train(lang, folder));
    add('Dubhashi', await evaluateAnalyser(ours, treebank(lang, 'dev')));
    const tagger = await udpipeTagger(lang, folder);
    if (tagger) add('UDPipe 1', await udpipeAccuracy(tagger, ours, folder));
  }
  printTable(
    ['dev set', 'system', 'words', 'part of speech', 'lemma', 'gender, number, person, case', 'all features'],
    rows,
  );
}

async function compareSpeed(folder: string, bytes: number): Promise<void> {
  const [raw, tokens, line] = ['raw', 'tokens', 'line'].map((name) => join(folder, name));
  await writeLargeCorpus(folder, { pairs: Math.ceil(bytes / BYTES_PER_LINE) });
  const corpus = await readFile(join(folder, 'train.hi'));
  const text = corpus.subarray(0, corpus.lastIndexOf('\n', bytes) + 1);
  await writeFile(raw, text);
  await writeLines(line, ['लड़के बाज़ार गए।']);
  await timeCommand(dubhashi('tokenize', '--lang', 'hi', raw), { stdout: tokens });
  const lines = await readLines(tokens);
  const words = lines.reduce((sum, sentence) => sum + (sentence.match(/\S+/g)?.length ?? 0), 0);

  const rows: string[][] = [];
  const add = (name: string, timings: Timing[]): void => {
    const seconds = Math.max(...timings.map((timing) => timing.seconds));
    const total = (key: 'cpuSeconds' | 'peakBytes'): number => timings.reduce((sum, timing) => sum + timing[key], 0);
    const speed = Math.round(words / seconds).toLocaleString('en');
    rows.push([name, seconds.toFixed(1), total('cpuSeconds').toFixed(1), speed, megabytes(total('peakBytes'))]);
  };
  const annotate = dubhashi('annotate', '--analyser', await train('hi', folder));
  add('Dubhashi, raw text', [await timeCommand(annotate, { stdin: raw })]);
  add('Dubhashi, tokens', [await timeCommand([...annotate, '--tokenized'], { stdin: tokens })]);
  const tagger = await udpipeTagger('hi', folder);
  if (tagger) {
    // UDPipe has one thread, so each core gets a process and a share of the lines.
    const cores = availableParallelism();
    const shares = Array.from({ length: cores }, (_, core) => join(folder, `share-${core}`));
    for (const [core, share] of shares.entries())
      await writeLines(
        share,
        lines.filter((_, i) => i % cores === core),
      );
    add('UDPipe 1, tokens', await Promise.all(shares.map((stdin) => timeCommand(tagger, { stdin }))));
  }
  console.log(`\nAnnotating ${megabytes(text.length)} of Hindi, ${words.toLocaleString('en')} words:\n`);
  printTable(['system', 'seconds', 'CPU seconds', 'words a second', 'memory'], rows);

  const starts: number[] = [];
  for (let i = 0; i < 5; i++) starts.push((await timeCommand(annotate, { stdin: line })).seconds);
  console.log(`\nOne line, the median of five runs: ${starts.sort((a, b) => a - b)[2].toFixed(3)} s`);
}

await withTemporaryFolder(async (folder) => {
  if (flags.rows.includes('accuracy')) await compareAccuracy(folder);
  if (flags.rows.includes('speed')) await compareSpeed(folder, Number(flags.megabytes) * 1e6);
});
