import type { CommandLine } from './support.js';

/** Trains UDPipe 1's tagger alone, on CoNLL-U. */
export function trainCommand(udpipe: string, treebank: string, model: string, ...options: string[]): CommandLine {
  return [udpipe, '--train', '--tokenizer=none', '--parser=none', ...options, model, treebank];
}

/** Tags the lines of tokens on standard input. */
export function tagCommand(udpipe: string, model: string): CommandLine {
  return [udpipe, '--tag', '--immediate', '--input=horizontal', model];
}
