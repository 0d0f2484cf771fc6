// The peer for the phrase-based engine: Moses with mgiza and KenLM, and Moses2 for decoding.
//
//   MOSES   the folder of a built Moses, with bin/ and scripts/
//   MGIZA   a folder that holds mgiza, mkcls, snt2cooc and merge_alignment.py
import { readFile, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { LENGTH_LIMITS } from '../mt/corpus/defaults.js';
import { readLines, writeLines } from '../mt/io/lines.js';
import { language } from '../mt/text/languages.js';
import type { LanguageCode } from '../mt/text/languages.js';
import { splitAtSpaces } from '../mt/text/split.js';
import { dataPath, timeCommand } from './support.js';
import type { CommandLine, CommandOptions, Timing } from './support.js';

export interface MosesJob {
  moses: string;
  mgiza: string;
  /** A folder of the real data. */
  corpus: string;
  source: LanguageCode;
  target: LanguageCode;
  /** Where it works. */
  folder: string;
}

const THREADS = String(availableParallelism());
const CUBE_PRUNING = ['-search-algorithm', '1', '-cube-pruning-pop-limit', '400', '-s', '400'];
/** What Moses reserves. */
const ESCAPES = Object.entries({ '&': '&amp;', '|': '&#124;', '<': '&lt;', '>': '&gt;', '[': '&#91;', ']': '&#93;' });

export function unescapeLine(line: string): string {
  return ESCAPES.reduceRight((text, [mark, escaped]) => text.replaceAll(escaped, mark), line);
}

const runIn = ({ folder }: MosesJob, command: CommandLine, options: CommandOptions = {}): Promise<Timing> =>
  timeCommand(command, { cwd: folder, ...options });

/** Moses is given our own tokens, lower-cased, and is not charged for the time. */
async function prepare({ corpus, source, target, folder }: MosesJob): Promise<void> {
  for (const part of ['train', 'dev', 'test']) {
    const read = async (code: LanguageCode): Promise<string[][]> =>
      (await readLines(dataPath(`${corpus}/${part}.${code}`))).map(language(code).tokenize);
    const sides = [await read(source), await read(target)];
    const fits = (_: unknown, i: number): boolean => {
      const [shorter, longer] = sides.map((side) => side[i].length).sort((a, b) => a - b);
      return (
        part !== 'train' || (shorter > 0 && longer <= Math.min(LENGTH_LIMITS.maxLength, LENGTH_LIMITS.ratio * shorter))
      );
    };
    const escape = (tokens: string[]): string =>
      ESCAPES.reduce((line, [mark, escaped]) => line.replaceAll(mark, escaped), tokens.join(' ').toLowerCase());
    await writeLines(join(folder, `${part}.${source}`), sides[0].filter(fits).map(escape));
    await writeLines(join(folder, `${part}.${target}`), sides[1].filter(fits).map(escape));
  }
}

/** From tokenised text to tuned weights. Returns the seconds of each step. */
export async function trainMoses(job: MosesJob): Promise<Record<string, number>> {
  const { moses, mgiza, source, target, folder } = job;
  await prepare(job);
  const time = async (...command: CommandLine): Promise<number> => (await runIn(job, command)).seconds;
  const train = (...steps: string[]): Promise<number> =>
    time(
      ...[`${moses}/scripts/training/train-model.perl`, '-root-dir', folder, '-corpus', `${folder}/train`, ...steps],
      ...['-f', source, '-e', target, '-alignment', 'grow-diag-final-and', '-reordering', 'msd-bidirectional-fe'],
      ...['-lm', `0:5:${folder}/lm.bin:8`, '-external-bin-dir', mgiza, '-mgiza', '-mgiza-cpus', THREADS],
      ...['-cores', THREADS, '-parallel'],
    );
  return {
    'language model':
      (await time(`${moses}/bin/lmplz`, '-o', '5', '-S', '10%', '--text', `train.${target}`, '--arpa', 'lm.arpa')) +
      (await time(`${moses}/bin/build_binary`, 'lm.arpa', 'lm.bin')),
    alignment: await train('-last-step', '3'),
    tables: await train('-first-step', '4'),
    tuning: await time(
      ...[`${moses}/scripts/training/mert-moses.pl`, `dev.${source}`, `dev.${target}`, `${moses}/bin/moses`],
      ...['model/moses.ini', '--mertdir', `${moses}/bin`, '--maximum-iterations', '6', '--threads', THREADS],
      ...[
        '--predictable-seeds',
        '--return-best-dev',
        '--decoder-flags',
        `-threads ${THREADS} -v 0 ${CUBE_PRUNING.join(' ')}`,
      ],
    ),
  };
}

/** The test set, by Moses' own stack search, which gives its best BLEU. */
export async function translateWithMoses(job: MosesJob): Promise<string[]> {
  const filter = `${job.moses}/scripts/training/filter-model-given-input.pl`;
  await runIn(job, [filter, 'filtered', 'mert-work/moses.ini', `test.${job.source}`]);
  return (await decode(job, 'moses', ['-f', 'filtered/moses.ini', '-v', '0'])).lines;
}

/** Makes the binary table that Moses2 reads, with the reordering model inside it. */
export async function binarise(job: MosesJob): Promise<void> {
  const bin = `${job.moses}/bin`;
  const orientations = 'model/reordering-table.wbe-msd-bidirectional-fe.gz';
  await runIn(job, [`${bin}/processLexicalTableMin`, '-in', orientations, '-out', 'orientations', '-threads', THREADS]);
  const stdout = join(job.folder, 'joined');
  await runIn(job, [`${bin}/addLexROtoPT`, 'model/phrase-table.gz', 'orientations.minlexr'], { stdout });
  await runIn(job, [
    ...[`${bin}/CreateProbingPT2`, '--num-scores', '4', '--num-lex-scores', '6', '--log-prob'],
    ...['--input-pt', 'joined', '--output-dir', 'probing'],
  ]);
  const tuned = await readFile(join(job.folder, 'mert-work/moses.ini'), 'utf8');
  const changed = tuned
    .replace(/^PhraseDictionaryMemory(.*)path=\S+/m, `ProbingPT$1path=${job.folder}/probing`)
    .replace(/^(LexicalReordering .*)path=\S+/m, '$1property-index=0');
  await writeFile(join(job.folder, 'moses2.ini'), changed);
}

export function translateWithMoses2(job: MosesJob): Promise<Timing & { lines: string[] }> {
  return decode(job, 'moses2', ['-f', 'moses2.ini', ...CUBE_PRUNING]);
}

async function decode(job: MosesJob, program: string, options: string[]): Promise<Timing & { lines: string[] }> {
  const [stdin, stdout] = [join(job.folder, `test.${job.source}`), join(job.folder, `${program}.out`)];
  const timing = await runIn(job, [`${job.moses}/bin/${program}`, ...options, '-threads', THREADS], { stdin, stdout });
  const lines = (await readLines(stdout)).map((line) => splitAtSpaces(unescapeLine(line)));
  return { ...timing, lines: lines.map(language(job.target).detokenize) };
}
