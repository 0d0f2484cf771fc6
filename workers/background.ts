// The workers of one detached run on the embedded server. They end with the run.
import { once } from 'node:events';
import { serve } from './serve.js';
import { interrupted } from './signals.js';
import { withTemporal } from './temporal.js';

const [[run, queue]] = await once(process, 'message');

await withTemporal((temporal) =>
  serve(temporal, queue, async () => {
    process.send?.('serving');
    await Promise.race([temporal.client.workflow.getHandle(run).result().catch(Boolean), interrupted()]);
  }),
);
