// How commands talk to the supervisor of the embedded server. Each holds a connection to it, which the kernel closes
// however the command ends, and the server runs for as long as one is open.
import { hashValue } from '../store/hash.js';

/** The supervisor's one line to a command, when the server is up or has failed to start. */
export type Greeting = { address: string; ui: string; servedQueues: string[] } | { error: string };

/** In Linux's abstract namespace: binding it is a lock that cannot go stale, and the home's path may be any length. */
export function socketName(home: string): string {
  return `\0dubhashi-${hashValue([process.getuid?.(), home])}`;
}
