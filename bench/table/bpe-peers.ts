import { existsSync } from 'node:fs';
import { peerPath } from '../support.js';
import { peer } from './job.js';
import type { Peer } from './job.js';

const TOKENIZERS_LEARN = `
import sys
from tokenizers import Tokenizer, models, pre_tokenizers, trainers
text, merges, model = sys.argv[1:]
tokenizer = Tokenizer(models.BPE(end_of_word_suffix='</w>'))
tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
tokenizer.train([text], trainers.BpeTrainer(
    vocab_size=int(merges), min_frequency=2, end_of_word_suffix='</w>', show_progress=False))
tokenizer.save(model)
`;

const TOKENIZERS_APPLY = `
import itertools, sys
from tokenizers import Tokenizer
tokenizer = Tokenizer.from_file(sys.argv[1])
while batch := list(itertools.islice(sys.stdin, 10000)):
    sys.stdout.writelines(' '.join(line.tokens) + '\\n' for line in tokenizer.encode_batch(batch))
`;

interface Tool {
  /** The file that `learn` writes and `apply` reads. */
  model: string;
  learn: Peer;
  apply: Peer;
}

function fastBpe(tokens: string, merges: number): Tool | Tool[] {
  const [name, fast, model] = ['fastBPE', peerPath('FASTBPE'), `${tokens}.codes`];
  if (!fast) return [];
  return {
    model,
    learn: peer(name, [fast, 'learnbpe', `${merges}`, tokens], { stdout: model }),
    apply: peer(name, [fast, 'applybpe', `${tokens}.out`, tokens, model]),
  };
}

function huggingFace(tokens: string, merges: number): Tool | Tool[] {
  const [name, python, model] = ['Hugging Face tokenizers', peerPath('TEXT_PYTHON'), `${tokens}.json`];
  if (!python) return [];
  const files = { stdin: tokens, stdout: `${tokens}.out` };
  return {
    model,
    learn: peer(name, [python, '-c', TOKENIZERS_LEARN, tokens, `${merges}`, model]),
    apply: peer(name, [python, '-X', 'utf8', '-c', TOKENIZERS_APPLY, model], files),
  };
}

/** Each peer applies the merges that it has learned itself. */
export async function bpePeers(step: 'learn' | 'apply', tokens: string, merges: number): Promise<Peer[]> {
  const tools = [fastBpe, huggingFace].flatMap((tool) => tool(tokens, merges));
  if (step === 'apply') for (const { model, learn } of tools) if (!existsSync(model)) await learn.time();
  return tools.map((tool) => tool[step]);
}
