import { existsSync } from 'node:fs';
import { DEFAULT_ORDER } from '../../mt/phrase/limits.js';
import { peerPath } from '../support.js';
import { tagCommand, trainCommand } from '../udpipe.js';
import { peer } from './job.js';
import type { Peer } from './job.js';
import { inShares } from './shares.js';
import type { Pairs } from './workbench.js';

const taggerOf = (treebank: string): string => `${treebank}.udpipe`;

/** Its default of 20 passes would take longer than the rest of the table. */
export function udpipeTraining(treebank: string): Peer[] {
  const udpipe = peerPath('UDPIPE');
  if (!udpipe) return [];
  return [
    peer('UDPipe 1, one pass of 20', trainCommand(udpipe, treebank, taggerOf(treebank), '--tagger=iterations=1')),
  ];
}

export async function udpipeTagging(treebank: string, tokens: string): Promise<Peer[]> {
  const udpipe = peerPath('UDPIPE');
  if (!udpipe) return [];
  if (!existsSync(taggerOf(treebank))) await udpipeTraining(treebank)[0].time();
  return [{ name: 'UDPipe 1', time: await inShares(tagCommand(udpipe, taggerOf(treebank)), tokens) }];
}

/** It writes the links of each direction, and leaves joining them to another program. */
export function eflomal({ hi, en }: Pairs): Peer[] {
  const program = peerPath('EFLOMAL');
  const files = ['-s', hi, '-t', en, '-f', `${hi}.links`, '-r', `${en}.links`];
  return program ? [peer('eflomal', [program, '--overwrite', ...files], { env: { PYTHONUTF8: '1' } })] : [];
}

export function kenlmLearning(tokens: string): Peer[] {
  const bin = peerPath('KENLM');
  // By default it takes most of the memory, which is slower, and refuses text that gives no discounts or has `<s>`.
  const flags = ['-o', `${DEFAULT_ORDER}`, '-S', '500M', '--discount_fallback', '--skip_symbols'];
  return bin ? [peer('KenLM', [`${bin}/lmplz`, ...flags], { stdin: tokens, stdout: `${tokens}.arpa` })] : [];
}

export function kenlmPerplexity(model: string, tokens: string): Peer[] {
  const bin = peerPath('KENLM');
  return bin ? [peer('KenLM', [`${bin}/query`, '-v', 'summary', model], { stdin: tokens })] : [];
}
