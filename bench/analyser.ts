// The analyser's accuracy beside UDPipe 1's, on HDTB and EWT.
//
// UDPIPE is UDPipe 1's executable. Its models are kept as hi.udpipe and en.udpipe in the folder UDPIPE_MODELS; one
// that is not there is trained with UDPipe's default options, which takes far longer than all the rest.
import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Analyser } from '../mt/analyser/analyser.js';
import type { Sentence } from '../mt/analyser/analysis.js';
import { evaluateAnalyser } from '../mt/analyser/evaluate.js';
import type { Accuracy } from '../mt/analyser/evaluate.js';
import { sampleSentences } from '../mt/analyser/sample.js';
import { readLines, writeLines } from '../mt/io/lines.js';
import { dataPath, dubhashi, megabytes, peerPath, printTable, timeCommand, withTemporaryFolder } from './support.js';
import type { CommandLine } from './support.js';
import { tagCommand, trainCommand } from './udpipe.js';

const TREEBANKS = { hi: 'hindi-hdtb/PART.conll.gz', en: 'english-ewt/PART.conllu.gz' };

type Lang = keyof typeof TREEBANKS;

const udpipe = peerPath('UDPIPE');
const udpipeModels = peerPath('UDPIPE_MODELS');

const treebank = (lang: Lang, part: string): string => dataPath(`treebanks/${TREEBANKS[lang].replace('PART', part)}`);
const readAll = (path: string, lang: Lang): Promise<Sentence[]> => sampleSentences([path], lang, Infinity);

/** The command that tags lines of tokens with UDPipe, if it is there. */
async function udpipeTagger(lang: Lang, folder: string): Promise<CommandLine | undefined> {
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
    const { seconds } = await timeCommand(trainCommand(udpipe, train, trained));
    await copyFile(trained, model);
    console.error(`UDPipe trained ${model} in ${seconds.toFixed(0)} s.`);
  }
  return tagCommand(udpipe, model);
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

async function train(lang: Lang, folder: string): Promise<string> {
  const model = join(folder, `${lang}.analyser`);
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

await withTemporaryFolder(compareAccuracy);
