import { Threads } from '../../io/threads.js';
import type { Progress } from '../../progress.js';
import { Decoder } from './decoder.js';
import type { DecoderSettings, Translation } from './decoder.js';
import type { Source, Tables } from './tables.js';

type Thread = typeof import('./thread.js');

/** Sentences that a thread is given at a time. Fewer than this are not worth starting threads for. */
const CHUNK = 16;

/** A decoder on every core, all reading one copy of the tables. */
export class Decoders {
  private own?: Decoder;
  private threads?: Threads<Thread>;

  constructor(
    private readonly tables: Tables,
    private readonly settings: DecoderSettings,
  ) {}

  async translate(sources: Source[], count: number, progress?: Progress): Promise<Translation[][]> {
    if (sources.length >= CHUNK) {
      return (await this.inChunks(sources, 'translate', (sources) => ({ sources, count }), progress)).flat();
    }
    const decoder = (this.own ??= new Decoder(this.tables, this.settings));
    return sources.map((source) => decoder.translate(source, count));
  }

  inChunks<Item, Name extends keyof Thread>(
    items: Item[],
    name: Name,
    toTask: (chunk: Item[]) => Parameters<Thread[Name]>[0],
    progress?: Progress,
  ): Promise<ReturnType<Thread[Name]>[]> {
    const { tables, settings } = this;
    const threads = (this.threads ??= new Threads('mt/phrase/decoder/thread', { tables, settings }));
    let done = 0;
    const chunks = Array.from({ length: Math.ceil(items.length / CHUNK) }, async (_, i) => {
      const chunk = items.slice(i * CHUNK, (i + 1) * CHUNK);
      const result = await threads.run(name, toTask(chunk) as never);
      progress?.((done += chunk.length), items.length);
      return result as ReturnType<Thread[Name]>;
    });
    return Promise.all(chunks);
  }

  async stop(): Promise<void> {
    await this.threads?.stop();
  }
}
