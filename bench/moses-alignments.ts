// Our tables, tuning and decoder on mgiza's IBM Model 4 alignments, to tell what our own aligner is worth.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { targetFile } from '../mt/corpus/folder.js';
import { readLines, writeLines } from '../mt/io/lines.js';
import { FILES } from '../mt/model/files.js';
import { initialWeights } from '../mt/phrase/features.js';
import { DEFAULT_ORDER } from '../mt/phrase/limits.js';
import { buildLanguageModel } from '../mt/phrase/lm/build.js';
import { saveNgrams } from '../mt/phrase/lm/ngrams.js';
import { phraseSchema, reorderingOf } from '../mt/phrase/options.js';
import { buildTable } from '../mt/phrase/table/build.js';
import { PhraseTranslator } from '../mt/phrase/translator.js';
import type { CandidateLists } from '../mt/phrase/tuning/candidates.js';
import { bestRound } from '../mt/phrase/tuning/history.js';
import type { WeightedRound } from '../mt/phrase/tuning/history.js';
import { tuneRound } from '../mt/phrase/tuning/round.js';
import { language } from '../mt/text/languages.js';
import { parseLinks, pharaohText } from '../mt/text/pharaoh.js';
import { unescapeLine } from './moses.js';
import type { MosesJob } from './moses.js';
import { dataPath } from './support.js';

/** Returns the test set's translation. */
export async function onMosesAlignments(
  { corpus, source, target, folder }: MosesJob,
  scratch: string,
): Promise<string[]> {
  const model = join(scratch, 'mgiza');
  await mkdir(model);
  const files = { source: join(model, 'source.txt'), target: targetFile(model), alignment: join(model, 'links') };
  await writeLines(files.source, (await readLines(join(folder, `train.${source}`))).map(unescapeLine));
  await writeLines(files.target, (await readLines(join(folder, `train.${target}`))).map(unescapeLine));
  const links = (await readLines(join(folder, 'model/aligned.grow-diag-final-and'))).map((line) =>
    parseLinks(line.trim()),
  );
  await writeFile(files.alignment, pharaohText(links.map((pair) => pair.sort((a, b) => a[0] - b[0]))));

  const options = phraseSchema.parse({ engine: 'phrase' });
  const text = { source, target, lowercase: true, removePunctuation: false };
  await buildTable(files, { text, preorder: false, maxPhraseLength: options.maxPhraseLength }, model);
  const { ngrams } = await buildLanguageModel(
    { corpus: model, monolingual: [], heldOut: [] },
    { text, order: DEFAULT_ORDER },
  );
  await saveNgrams(join(model, FILES.languageModel), ngrams);

  const read = (file: string): Promise<string[]> => readLines(dataPath(`${corpus}/${file}`));
  const dev = {
    sources: await read(`dev.${source}`),
    references: [(await read(`dev.${target}`)).map(language(target).normalize)],
  };
  const search = { reordering: reorderingOf(options), beam: options.beam };
  const [rounds, pool]: [WeightedRound[], CandidateLists[]] = [[], []];
  for (let round = 0, weights = initialWeights(search.reordering); round <= options.tuningRounds; round++) {
    const translator = await PhraseTranslator.load(model, { ...search, weights });
    const { bleu, lists, next } = await tuneRound(translator, dev, pool, options.seeds[0]).finally(() =>
      translator.stop(),
    );
    rounds.push({ round, bleu, weights, seconds: 0 });
    pool.push(lists);
    weights = next;
  }
  const translator = await PhraseTranslator.load(model, { ...search, weights: bestRound(rounds).weights });
  return translator.translate(await read(`test.${source}`)).finally(() => translator.stop());
}
