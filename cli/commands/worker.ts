import { InvalidArgumentError, Option } from 'commander';
import type { Command } from 'commander';
import { isIP, isIPv6 } from 'node:net';
import { findDevice } from '../../infra/device.js';
import { tensorflowEnvironment } from '../../infra/tensorflow.js';
import { InputError } from '../../mt/errors.js';
import { count } from '../../mt/format.js';
import { stageSlots } from '../../workers/capacity.js';
import { interrupted } from '../../workers/signals.js';
import { withTemporal } from '../../workers/temporal.js';
import type { QueueKind } from '../../workflows/queues.js';
import { wholeNumber } from '../input.js';

const KINDS: QueueKind[] = ['cpu', 'gpu'];

interface Options {
  queue?: QueueKind;
  gpu?: number;
  stages?: number;
  metrics?: string;
}

export function register(program: Command): void {
  program
    .command('worker')
    .description('Serve the task queues of a Temporal server. At Ctrl-C or SIGTERM, save and hand the work over.')
    .addOption(
      new Option('--queue <queue>', 'only this one: gpu trains and translates, cpu does the rest').choices(KINDS),
    )
    .option('--gpu <n>', 'train on this GPU, counted from 0; start one worker for each', wholeNumber(0, 1023))
    .option('--stages <n>', 'cpu stages to run at once (default: as cores and memory allow)', wholeNumber(1, 1024))
    .option('--metrics <[ip:]port>', 'serve Prometheus metrics there; on 127.0.0.1 unless given', socketAddress)
    .action(work);
}

async function work({ queue, gpu, stages = stageSlots(), metrics }: Options): Promise<void> {
  const kinds = queue ? [queue] : KINDS;
  if (gpu !== undefined) chooseGpu(gpu, kinds);
  // Installed here, where the user sees it, and not silently inside the first activity that needs it.
  if (kinds.includes('gpu')) await tensorflowEnvironment();
  await withTemporal(async (temporal) => {
    const { serve } = await import('../../workers/serve.js');
    function untilStopped(): Promise<void> {
      const roles = kinds.map((kind) =>
        kind === 'cpu' ? `cpu (${count(stages, 'stage')} at once)` : `gpu (on ${findDevice().name})`,
      );
      if (metrics) console.error(`Metrics: http://${metrics}/metrics`);
      console.error(`Serving ${roles.join(' and ')} for ${temporal.connection.address}. Ctrl-C stops.`);
      return interrupted();
    }
    await serve(temporal, 'cpu', untilStopped, kinds, { stages, metrics, logFailures: true });
  });
}

function chooseGpu(index: number, kinds: QueueKind[]): void {
  if (!kinds.includes('gpu')) throw new InputError('--gpu is for a worker of the gpu queue');
  process.env.CUDA_VISIBLE_DEVICES = String(index);
}

function socketAddress(text: string): string {
  const [, host = '127.0.0.1', port = ''] = /^(?:\[?(.+?)\]?:)?(\d+)$/.exec(text) ?? [];
  if (!isIP(host) || !port) throw new InvalidArgumentError('Give a port, or an IP address and a port: 0.0.0.0:9464.');
  return `${isIPv6(host) ? `[${host}]` : host}:${wholeNumber(1, 65_535)(port)}`;
}
