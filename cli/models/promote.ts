import { tensorflowEnvironment } from '../../infra/tensorflow.js';
import { FILES } from '../../mt/model/files.js';
import { hashValue } from '../../store/hash.js';
import { Store } from '../../store/store.js';
import { withTemporal } from '../../workers/temporal.js';
import type { Offer, Promotion } from '../../workflows/promotion.js';
import { queueFor } from '../../api/runs/queues.js';
import { follow } from '../runs/follow.js';
import { findCandidate } from './candidate.js';
import { termsOf } from './options.js';
import type { OfferFlags } from './options.js';

/** Like a run, it brings its own workers unless there are standing ones, and the same command carries it on. */
export function promote(name: string, address: string, flags: OfferFlags): Promise<Promotion> {
  const terms = termsOf(name, flags);
  return withTemporal(async (temporal) => {
    const offer: Offer = { ...terms, candidate: await findCandidate(temporal, new Store(), address, flags) };
    // Installed here, where the user sees it.
    if (temporal.embedded && offer.candidate.files[FILES.weights]) await tensorflowEnvironment();
    const id = `promote-${name}-${hashValue(offer).slice(0, 8)}`;
    await temporal.client.workflow.start('promotion', {
      workflowId: id,
      workflowIdConflictPolicy: 'USE_EXISTING',
      taskQueue: queueFor(temporal, id),
      args: [offer],
    });
    return follow<Promotion>(temporal, id);
  });
}
