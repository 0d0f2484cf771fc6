// How each peer of bench/text.ts is called: by its documented interface, on two cores.
import { peerPath } from './support.js';
import type { CommandLine, CommandOptions } from './support.js';

export interface Contender extends Pick<CommandOptions, 'stdin' | 'stdout'> {
  name: string;
  command: CommandLine;
}

const INDIC_NLP = `
import sys
sys.path.insert(0, sys.argv[1])
from indicnlp.normalize.indic_normalize import IndicNormalizerFactory
from indicnlp.tokenize.indic_tokenize import trivial_tokenize
normalize = IndicNormalizerFactory().get_normalizer('hi').normalize
for line in sys.stdin:
    sys.stdout.write(' '.join(trivial_tokenize(normalize(line.rstrip('\\n')), 'hi')) + '\\n')
`;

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

/** One process for each half of the input, at the same time. It fails if either does. */
function twice(command: CommandLine, [first, second]: string[], out: string): CommandLine {
  const script = 'a=$1 b=$2 out=$3; shift 3; "$@" <"$a" >"$out.1" & "$@" <"$b" >"$out.2" && wait $!';
  return ['sh', '-c', script, 'sh', first, second, out, ...command];
}

export function tokenizerPeers(lang: string, text: string, halves: string[], out: string): Contender[] {
  if (lang === 'en') {
    const script = peerPath('MOSES_TOKENIZER');
    if (!script) return [];
    const moses = ['perl', script, '-q', '-l', 'en', '-no-escape'];
    return [
      { name: 'Moses, two processes', command: twice(moses, halves, out) },
      { name: 'Moses, two threads', command: [...moses, '-threads', '2'], stdin: text, stdout: out },
    ];
  }
  const [python, library] = [peerPath('TEXT_PYTHON'), peerPath('INDIC_NLP')];
  if (!python || !library) return [];
  return [
    { name: 'Indic NLP, two processes', command: twice([python, '-X', 'utf8', '-c', INDIC_NLP, library], halves, out) },
  ];
}

/** Each peer applies the merges that it has learned, so `learn` runs first. */
export function bpePeers(tokens: string, merges: string, out: string): { learn: Contender[]; apply: Contender[] } {
  const learn: Contender[] = [];
  const apply: Contender[] = [];
  const fast = peerPath('FASTBPE');
  if (fast) {
    const [name, codes] = ['fastBPE', `${out}.codes`];
    learn.push({ name, command: [fast, 'learnbpe', merges, tokens], stdout: codes });
    apply.push({ name, command: [fast, 'applybpe', out, tokens, codes] });
  }
  const python = peerPath('TEXT_PYTHON');
  if (python) {
    const [name, model] = ['Hugging Face tokenizers', `${out}.json`];
    learn.push({ name, command: [python, '-c', TOKENIZERS_LEARN, tokens, merges, model] });
    apply.push({ name, command: [python, '-X', 'utf8', '-c', TOKENIZERS_APPLY, model], stdin: tokens, stdout: out });
  }
  return { learn, apply };
}
