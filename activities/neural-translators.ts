import { statSync } from 'node:fs';
import { join } from 'node:path';
import { tensorflowEnvironment } from '../infra/tensorflow.js';
import { usableCores } from '../mt/io/cores.js';
import { FILES } from '../mt/model/files.js';
import type { Scored } from '../mt/neural/decoding/translator.js';
import type { Progress } from '../mt/progress.js';
import { Subprocess } from './subprocess.js';

type Child = Subprocess<typeof import('./translator-process.js')>;

/** The lines that a process is given at a time. They do not depend on the cores, so neither does the output. */
const SHARE = { cpu: 64, gpu: 4096 };
const MOST_PROCESSES = 8;

/**
 * A neural model in one process for each core. A search's steps are too small for threads to share: two threads gain
 * a sixth, and two processes nearly double the speed. Only as many start as the input can keep busy.
 */
export class NeuralTranslators {
  private readonly children: { child: Child; loaded: Promise<void> }[] = [];

  private constructor(
    private readonly model: string,
    private readonly env: Record<string, string>,
    private readonly processes: number,
    private readonly share: number,
  ) {
    // The first loads while the input is read; `translate` reports its failure.
    this.child(0).catch(Boolean);
  }

  static async open(model: string): Promise<NeuralTranslators> {
    const env = await tensorflowEnvironment();
    const onGpu = 'CUDA_VISIBLE_DEVICES' in env;
    const bytesEach = 2 ** 29 + 3 * statSync(join(model, FILES.weights)).size;
    const affordable = Math.max(1, Math.floor(process.availableMemory() / bytesEach));
    const processes = onGpu ? 1 : Math.min(usableCores(), MOST_PROCESSES, affordable);
    const threads = {
      TF_NUM_INTRAOP_THREADS: String(Math.floor(usableCores() / processes)),
      TF_NUM_INTEROP_THREADS: '-1',
    };
    return new NeuralTranslators(model, { ...env, ...threads }, processes, SHARE[onGpu ? 'gpu' : 'cpu']);
  }

  /** Up to `count` translations of each line, best first. The longest go first, so progress is in characters. */
  async translate(lines: string[], beam: number, count: number, progress?: Progress): Promise<Scored[][]> {
    const order = lines.map((_, i) => i).sort((a, b) => lines[b].length - lines[a].length);
    const outputs: Scored[][] = [];
    const size = (some: number[]): number => some.reduce((sum, i) => sum + lines[i].length, 0);
    const total = size(order);
    let [given, done] = [0, 0];
    const work = async (index: number): Promise<void> => {
      const child = await this.child(index);
      while (given < order.length) {
        const share = order.slice(given, (given += this.share));
        const found = await child.call('translate', [share.map((i) => lines[i]), beam, count]);
        share.forEach((line, i) => (outputs[line] = found[i]));
        progress?.((done += size(share)), total);
      }
    };
    const length = Math.min(this.processes, Math.ceil(lines.length / this.share));
    await Promise.all(Array.from({ length }, (_, index) => work(index)));
    return outputs;
  }

  async stop(): Promise<void> {
    await Promise.all(this.children.map(({ child }) => child.stop()));
  }

  private async child(index: number): Promise<Child> {
    if (!this.children[index]) {
      const child: Child = new Subprocess('activities/translator-process', this.env);
      this.children[index] = { child, loaded: child.call('load', [this.model]) };
    }
    await this.children[index].loaded;
    return this.children[index].child;
  }
}
