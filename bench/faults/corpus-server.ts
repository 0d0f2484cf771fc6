import { once } from 'node:events';
import { createServer } from 'node:http';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { corpusFiles } from './recipe.js';

const PIECES = 20;
const PIECE_MS = 50;

/** Serves the corpus on loopback, slowly enough for a download to be cut short. */
export class CorpusServer {
  private readonly files = corpusFiles();
  /** The replies that are under way, and how much of its file each has sent. */
  private readonly sending = new Map<ServerResponse, string>();
  private readonly server = createServer((request, response) => void this.send(request, response));

  /** Returns its origin. */
  async listen(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1').unref(), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Drops the connection of a download, if one is under way or soon begins, and says where. */
  async cut(): Promise<string | undefined> {
    for (let waits = 0; this.sending.size === 0 && waits < 40; waits++) await sleep(PIECE_MS);
    for (const [response, sent] of this.sending) {
      this.sending.delete(response);
      response.destroy();
      return `cut at ${sent}`;
    }
  }

  private async send({ url = '', headers }: IncomingMessage, response: ServerResponse): Promise<void> {
    const file = this.files[url];
    const from = Number(/bytes=(\d+)-/.exec(headers.range ?? '')?.[1] ?? 0);
    const range = from > 0 && { 'content-range': `bytes ${from}-${file.length - 1}/${file.length}` };
    response.writeHead(range ? 206 : 200, { etag: '"1"', 'content-length': file.length - from, ...range });
    const piece = Math.ceil(file.length / PIECES);
    let at = from;
    for (; at + piece < file.length && !response.destroyed; at += piece) {
      response.write(file.subarray(at, at + piece));
      this.sending.set(response, `${at + piece} of ${file.length} bytes`);
      await sleep(PIECE_MS);
    }
    this.sending.delete(response);
    response.end(file.subarray(at));
  }
}
