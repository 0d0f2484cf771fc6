// How soon the neural engine is good, and how fast it translates, beside OpenNMT-py: the verses, Hindi to English.
import { existsSync } from 'node:fs';
import { cp, mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { readLines, writeLines } from '../mt/io/lines.js';
import { neuralSchema } from '../mt/neural/options.js';
import { checkpointOf, preparePeerText, trainOpenNmt, translateWithOpenNmt } from './opennmt.js';
import { timeRun } from './recipe.js';
import { dataPath, dubhashi, fastest, printTable, timeCommand, withTemporaryFolder } from './support.js';

const PEER_STEPS = 3000;
const SYSTEMS: Record<string, object> = {
  soonest: { steps: 700, validateEvery: 700 },
  adam: { steps: PEER_STEPS, optimiser: 'adam' },
  default: {},
};

const { values } = parseArgs({
  options: {
    systems: { type: 'string', default: Object.keys(SYSTEMS).join() },
    /** Keeps every model in this folder. If OpenNMT-py has finished there before, it is not trained again. */
    keep: { type: 'string' },
  },
});

async function bleuOf(folder: string, translations: string): Promise<string> {
  const stdout = join(folder, 'scores');
  const flags = ['--ref', dataPath('verses/test.en'), '--tokenize', 'intl', '--lowercase', '--json'];
  await timeCommand(dubhashi('score', translations, ...flags), { stdout });
  return JSON.parse((await readLines(stdout)).join(''))[0].bleu.toFixed(2);
}

/** Its training time is its steady pace times its steps, so it is not charged for starting or saving. */
async function peerRow(folder: string): Promise<string[]> {
  const system = neuralSchema.parse({ engine: 'neural' });
  await mkdir(folder, { recursive: true });
  await preparePeerText(folder, dataPath('verses'), system);
  const { secondsPerStep } = await trainOpenNmt(
    folder,
    system,
    existsSync(checkpointOf(folder, PEER_STEPS)) ? 100 : PEER_STEPS,
  );
  const { seconds, lines } = await fastest(() => translateWithOpenNmt(folder, PEER_STEPS), 2);
  await writeLines(join(folder, 'translations'), lines);
  const bleu = await bleuOf(folder, join(folder, 'translations'));
  return ['OpenNMT-py', (secondsPerStep * PEER_STEPS).toFixed(0), '', bleu, seconds.toFixed(1), ''];
}

async function ourRow(name: string, home: string): Promise<string[]> {
  const settings = { systems: { system: { engine: 'neural', ...SYSTEMS[name] } } };
  const { seconds, result } = await timeRun(settings, 'train', home);
  // All that is neither a step nor a validation, beyond what the same command takes up to the training.
  const prepared = await timeRun(settings, 'encode');
  const [{ model, trainSeconds }] = result.systems;
  if (values.keep) await cp(model, join(values.keep, name), { recursive: true });
  const overhead = (seconds - prepared.seconds - trainSeconds) / trainSeconds;

  const [source, sentence, stdout] = [dataPath('verses/test.hi'), join(home, 'sentence'), join(home, 'translations')];
  await writeFile(sentence, (await readLines(source))[0]);
  const one = await fastest(() => timeCommand(dubhashi('translate', '--model', model, sentence)));
  const all = await fastest(() => timeCommand(dubhashi('translate', '--model', model, source), { stdout }), 2);
  const times = [all.seconds.toFixed(1), one.seconds.toFixed(2)];
  return [
    `Dubhashi, ${name}`,
    seconds.toFixed(0),
    `${(100 * overhead).toFixed(1)}%`,
    await bleuOf(home, stdout),
    ...times,
  ];
}

const rows = [await (values.keep ? peerRow(resolve(values.keep)) : withTemporaryFolder(peerRow))];
for (const name of values.systems.split(',')) {
  console.error(rows.at(-1)?.join('  '));
  rows.push(await withTemporaryFolder((home) => ourRow(name, home)));
}
printTable(
  ['system', 'seconds to a model', 'overhead', 'test BLEU', 'seconds for the test set', 'for one sentence'],
  rows,
);
