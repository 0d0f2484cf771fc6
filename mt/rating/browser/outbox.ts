import { saveScores } from './api.js';

const RETRY_MS = 1500;

/** Scores that the server has not acknowledged. They go one request at a time, so that the later of two wins. */
export class Outbox {
  readonly unsaved = new Map<string, number>();
  /** Why the last request failed. */
  failure = '';
  private sending?: Promise<void>;

  constructor(private readonly changed: () => void) {
    addEventListener('beforeunload', (event) => this.unsaved.size > 0 && event.preventDefault());
  }

  add(id: string, score: number): void {
    this.unsaved.set(id, score);
    this.sending ??= this.send();
  }

  private async send(): Promise<void> {
    while (this.unsaved.size > 0) {
      const sent = new Map(this.unsaved);
      this.failure = await saveScores(sent).then(
        () => '',
        ({ message }: Error) => message || 'The server failed.',
      );
      if (!this.failure) for (const [id, score] of sent) if (this.unsaved.get(id) === score) this.unsaved.delete(id);
      this.changed();
      if (this.failure) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    this.sending = undefined;
  }
}
