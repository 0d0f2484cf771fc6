// Indic NLP for Hindi and Moses' scripts for English, each by its documented interface.
import { LENGTH_LIMITS } from '../../mt/corpus/defaults.js';
import type { LanguageCode } from '../../mt/text/languages.js';
import { peerPath, timeCommand } from '../support.js';
import type { CommandLine, Timing } from '../support.js';
import type { Peer } from './job.js';
import { inShares, timeTogether } from './shares.js';
import type { Pairs } from './workbench.js';

export type Spacing = 'tokenize' | 'detokenize';

const NAMES = { hi: 'Indic NLP', en: 'Moses' };

const INDIC_NLP = {
  tokenize: `
from indicnlp.normalize.indic_normalize import IndicNormalizerFactory
from indicnlp.tokenize.indic_tokenize import trivial_tokenize
normalize = IndicNormalizerFactory().get_normalizer('hi').normalize
for line in sys.stdin:
    sys.stdout.write(' '.join(trivial_tokenize(normalize(line.rstrip('\\n')), 'hi')) + '\\n')
`,
  detokenize: `
from indicnlp.tokenize.indic_detokenize import trivial_detokenize
for line in sys.stdin:
    sys.stdout.write(trivial_detokenize(line.rstrip('\\n'), 'hi') + '\\n')
`,
};

/** From standard input to standard output. */
function spacingCommand(task: Spacing, lang: LanguageCode): CommandLine | undefined {
  if (lang === 'en') {
    const scripts = peerPath('MOSES_SCRIPTS');
    const flags = ['-q', '-l', 'en', ...(task === 'tokenize' ? ['-no-escape'] : [])];
    return scripts ? ['perl', `${scripts}/tokenizer/${task}r.perl`, ...flags] : undefined;
  }
  const [python, library] = [peerPath('TEXT_PYTHON'), peerPath('INDIC_NLP')];
  const script = `import sys\nsys.path.insert(0, sys.argv[1])${INDIC_NLP[task]}`;
  return python && library ? [python, '-X', 'utf8', '-c', script, library] : undefined;
}

export async function spacingPeers(task: Spacing, lang: LanguageCode, text: string): Promise<Peer[]> {
  const command = spacingCommand(task, lang);
  return command ? [{ name: NAMES[lang], time: await inShares(command, text) }] : [];
}

/** Both tokenisers at once, and then Moses' filter by length. Nothing there looks for faulty or repeated pairs. */
export function cleaningPeers(pairs: Pairs): Peer[] {
  const [hi, en] = [spacingCommand('tokenize', 'hi'), spacingCommand('tokenize', 'en')];
  if (!hi || !en) return [];
  const tokens = `${pairs.hi}.tokens`;
  const filter = [
    ...['perl', `${peerPath('MOSES_SCRIPTS')}/training/clean-corpus-n.perl`, '-ratio', `${LENGTH_LIMITS.ratio}`],
    ...[tokens, 'hi', 'en', `${tokens}.kept`, '1', `${LENGTH_LIMITS.maxLength}`],
  ];
  const time = async (): Promise<Timing> => {
    const first = await timeTogether([
      timeCommand(hi, { stdin: pairs.hi, stdout: `${tokens}.hi` }),
      timeCommand(en, { stdin: pairs.en, stdout: `${tokens}.en` }),
    ]);
    return { ...first, seconds: first.seconds + (await timeCommand(filter)).seconds };
  };
  return [{ name: 'both tokenisers, clean-corpus-n', time }];
}
