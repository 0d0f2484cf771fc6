import { randomUUID } from 'node:crypto';
import type { Store } from './store.js';

/** Tries each kind of request. A server that ignored conditions would lose one of two promotions without a word. */
export async function checkStore({ backend }: Store): Promise<void> {
  const name = `claims/check-${randomUUID()}.json`;
  await backend.write(name, 'first');
  try {
    const { version } = (await backend.read(name)) ?? {};
    await backend.list('claims/');
    const outcomes = [
      await backend.write(name, 'second', { replaces: null }),
      await backend.write(name, 'third', { replaces: version }),
      await backend.write(name, 'fourth', { replaces: version }),
    ];
    if (outcomes.join() !== 'false,true,false')
      throw new Error(`${backend.address} does not honour conditional writes (If-Match and If-None-Match)`);
  } finally {
    await backend.remove(name);
  }
}
