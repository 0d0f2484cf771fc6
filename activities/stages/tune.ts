import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readHeldOutSet } from '../../mt/evaluation.js';
import type { DecoderSettings } from '../../mt/phrase/decoder/decoder.js';
import type { Weights } from '../../mt/phrase/features.js';
import { saveSettings } from '../../mt/phrase/settings.js';
import { PhraseTranslator } from '../../mt/phrase/translator.js';
import { loadLists, saveLists } from '../../mt/phrase/tuning/candidates.js';
import { bestRound, describeRound } from '../../mt/phrase/tuning/history.js';
import type { Round, WeightedRound } from '../../mt/phrase/tuning/history.js';
import { tuneRound } from '../../mt/phrase/tuning/round.js';
import type { Progress } from '../../mt/progress.js';

const [LISTS, HISTORY] = ['candidates.safetensors', 'validations.json'];

/** One round, after those in `earlier`. It leaves the model's settings, with the best weights so far. */
export async function run(
  { model, dev, earlier }: { model: string; dev: string; earlier: string[] },
  { decoder, seed }: { decoder: DecoderSettings; seed: number },
  out: string,
  progress: Progress,
): Promise<{ summary: string; round: Round; next: Weights }> {
  const previous = earlier.at(-1);
  const history: WeightedRound[] = previous ? JSON.parse(await readFile(join(previous, HISTORY), 'utf8')) : [];
  const translator = await PhraseTranslator.load(model, decoder);
  const set = await readHeldOutSet(dev, translator.settings.text);
  const pool = await Promise.all(earlier.map((folder) => loadLists(join(folder, LISTS))));
  const { bleu, lists, next } = await tuneRound(translator, set, pool, seed, progress);

  const round = { round: history.length, bleu, seconds: (history.at(-1)?.seconds ?? 0) + process.uptime() };
  history.push({ ...round, weights: decoder.weights });
  await saveLists(join(out, LISTS), lists);
  await writeFile(join(out, HISTORY), JSON.stringify(history));
  await saveSettings(out, { ...translator.settings, weights: bestRound(history).weights });
  return { summary: describeRound(round), round, next };
}
