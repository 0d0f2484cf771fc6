import { Client, Connection } from '@temporalio/client';
import getPort from 'get-port';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { temporalProgram } from '../../infra/temporal.js';
import { DevServer } from '../../workers/dev-server.js';
import { s3Environment, Seaweed } from '../seaweed.js';
import { CorpusServer } from './corpus-server.js';

/** What the workers share: a Temporal server and an S3 server. A third server has the corpus. */
export interface Services {
  client: Client;
  s3: Seaweed;
  corpus: CorpusServer;
  corpusOrigin: string;
  env: NodeJS.ProcessEnv;
  /** Kills the Temporal server, and starts it again on its database after a time. */
  crashTemporal(downMs: number): Promise<void>;
}

export async function withServices<T>(folder: string, use: (services: Services) => Promise<T>): Promise<T> {
  const [temporalFolder, s3Folder] = [join(folder, 'temporal'), join(folder, 's3')];
  await Promise.all([mkdir(temporalFolder), mkdir(s3Folder)]);
  const host = '127.0.0.1';
  const ports = { grpc: await getPort({ host }), ui: await getPort({ host }) };
  const startTemporal = async (): Promise<DevServer> => DevServer.start(await temporalProgram(), temporalFolder, ports);
  const address = `${host}:${ports.grpc}`;
  const connection = Connection.lazy({ address, channelArgs: { 'grpc.max_reconnect_backoff_ms': 1000 } });
  const corpus = new CorpusServer();
  let temporal = await startTemporal();
  let s3: Seaweed | undefined;

  async function crashTemporal(downMs: number): Promise<void> {
    await temporal.stop();
    await sleep(downMs);
    temporal = await startTemporal();
  }

  try {
    s3 = await Seaweed.start(s3Folder);
    // None of the user's own settings for these services may apply.
    const inherited = Object.entries(process.env).filter(([name]) => !/^(TEMPORAL|AWS)_/.test(name));
    const env = { ...Object.fromEntries(inherited), ...s3Environment(s3.port), TEMPORAL_ADDRESS: address };
    const client = new Client({ connection });
    return await use({ client, s3, corpus, corpusOrigin: await corpus.listen(), env, crashTemporal });
  } finally {
    await Promise.all([connection.close(), temporal.stop(), s3?.kill()]);
  }
}
