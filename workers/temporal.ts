import type { Client } from '@temporalio/client';
import { homeFolder } from '../store/store.js';
import { joinEmbeddedServer } from './embedded.js';
import type { EmbeddedServer } from './embedded.js';
import { remoteServer, whyUnreachable } from './remote.js';
import type { Server } from './remote.js';

const RETENTION_SECONDS = 3650 * 24 * 3600;

export interface Temporal {
  client: Client;
  connection: Server['connection'];
  /** Absent when TEMPORAL_ADDRESS names a server. */
  embedded?: EmbeddedServer;
}

/**
 * Connects to the server that TEMPORAL_ADDRESS names, or else to the home's embedded one, for the time of `use`.
 * `whileStarting` is called if that one has to be started.
 */
export async function withTemporal<T>(
  use: (temporal: Temporal) => Promise<T>,
  whileStarting?: () => unknown,
): Promise<T> {
  const { TEMPORAL_ADDRESS: address = '' } = process.env;
  const meanwhile = (): Promise<unknown> => Promise.all([whileStarting?.(), import('@temporalio/client')]);
  const embedded = address ? undefined : await joinEmbeddedServer(homeFolder(), meanwhile);
  try {
    const { Client, Connection, defaultGrpcRetryOptions, makeGrpcRetryInterceptor } =
      await import('@temporalio/client');
    const { connection, namespace }: Server = embedded
      ? { connection: { address: embedded.address } }
      : await remoteServer(address);
    // A call that is still waiting at the end must not be retried: on a closed channel, that would crash the process.
    let open = true;
    const retries = defaultGrpcRetryOptions();
    const retry = makeGrpcRetryInterceptor({
      ...retries,
      retryableDecider: (...call) => open && retries.retryableDecider(...call),
    });
    const channel = await Connection.connect({ ...connection, interceptors: [retry] }).catch(async (error: Error) => {
      const how = connection.tls ? 'with TLS' : 'without TLS';
      throw new Error(
        `cannot reach Temporal at ${connection.address} ${how}: ${(await whyUnreachable(connection)) ?? error.message}`,
      );
    });
    const client = new Client({ connection: channel, namespace: namespace ?? 'default' });
    try {
      if (embedded) await keepRuns(client);
      return await use({ client, connection, embedded });
    } finally {
      open = false;
      await channel.close();
    }
  } finally {
    embedded?.release();
  }
}

/** The development server would forget a run one day after its end. */
async function keepRuns({ workflowService, options: { namespace } }: Client): Promise<void> {
  const { config } = await workflowService.describeNamespace({ namespace });
  if (Number(config?.workflowExecutionRetentionTtl?.seconds) === RETENTION_SECONDS) return;
  // protobufjs takes a number where its types ask for a Long.
  const seconds = RETENTION_SECONDS as never;
  // Of two commands that start together, one may be refused; the other has then done it.
  await workflowService
    .updateNamespace({ namespace, config: { workflowExecutionRetentionTtl: { seconds } } })
    .catch(Boolean);
}
