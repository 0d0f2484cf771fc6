import type { LanguageCode } from '../../mt/text/languages.js';
import { bpePeers } from './bpe-peers.js';
import type { Job, Size, Work } from './job.js';
import { SAMPLES } from './samples.js';
import { spacingPeers } from './text-peers.js';
import type { Spacing } from './text-peers.js';
import type { Workbench } from './workbench.js';

const MERGES = { small: 8000, large: 32_000 };

function spacing(task: Spacing, lang: LanguageCode): Job {
  return async (bench, size) => {
    const pairs = await bench.pairs(SAMPLES.text[size]);
    const text = task === 'tokenize' ? pairs[lang] : await bench.output('tokenize', '--lang', lang, pairs[lang]);
    return {
      input: pairs.description,
      command: [task, '--lang', lang, text],
      api: [task, lang, text],
      peers: await spacingPeers(task, lang, text),
    };
  };
}

async function bpe(bench: Workbench, size: Size, step: 'learn' | 'apply'): Promise<Work> {
  const [{ hi, description }, merges] = [await bench.tokens(SAMPLES.text[size]), bench.scaled(MERGES[size])];
  const learn = ['bpe', 'learn', '--merges', `${merges}`, hi];
  const recipe = await bench.recipe(SAMPLES.text[size], { systems: { system: { engine: 'neural', merges } } });
  return {
    input: description,
    command: step === 'learn' ? learn : ['bpe', 'apply', '--codes', await bench.output(...learn), hi],
    stages: { recipe, until: 'encode', labels: [step === 'learn' ? 'bpe hi' : 'encode system'] },
    peers: await bpePeers(step, hi, merges),
  };
}

export const TEXT_JOBS: Record<string, Job> = {
  'tokenize hi': spacing('tokenize', 'hi'),
  'tokenize en': spacing('tokenize', 'en'),
  'detokenize hi': spacing('detokenize', 'hi'),
  'detokenize en': spacing('detokenize', 'en'),
  'bpe learn': (bench, size) => bpe(bench, size, 'learn'),
  'bpe apply': (bench, size) => bpe(bench, size, 'apply'),
};
