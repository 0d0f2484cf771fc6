import type { ClientConnectConfig } from '@temporalio/envconfig';
import { InputError } from '../mt/errors.js';

export interface Server {
  connection: ClientConnectConfig['connectionOptions'] & { address: string };
  namespace?: string;
}

/** The server that Temporal's standard variables describe: its address, namespace, API key and TLS settings. */
export async function remoteServer(address: string): Promise<Server> {
  // The address is shown in messages, so it must not be able to hold a password.
  if (/[@/?]/.test(address)) {
    throw new InputError('TEMPORAL_ADDRESS takes HOST:PORT and nothing else; an API key goes in TEMPORAL_API_KEY');
  }
  const { loadClientConnectConfig } = await import('@temporalio/envconfig');
  // Compose and Kubernetes files often leave a variable empty to mean that it is not set.
  const overrideEnvVars = Object.fromEntries(Object.entries(process.env).filter(([, value]) => value));
  try {
    const { connectionOptions, namespace } = loadClientConnectConfig({
      disableFile: true,
      overrideEnvVars: overrideEnvVars as Record<string, string>,
    });
    return { connection: { ...connectionOptions, address }, namespace };
  } catch (error) {
    throw new InputError(`the TEMPORAL_TLS variables: ${(error as Error).message}`);
  }
}

/** A failed attempt to connect says only that time ran out, but a single call says why: a certificate, or a key. */
export async function whyUnreachable(connection: Server['connection']): Promise<string | undefined> {
  const { Connection, isGrpcServiceError } = await import('@temporalio/client');
  const probe = Connection.lazy({ ...connection, interceptors: [] });
  const error = await probe
    .withDeadline(Date.now() + 5000, () => probe.workflowService.getSystemInfo({}))
    .catch((error) => error);
  await probe.close();
  return isGrpcServiceError(error) ? error.details.replace(/[.\s]*Resolution note:.*/s, '') : undefined;
}
