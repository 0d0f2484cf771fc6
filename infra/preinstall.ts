// Fills the cache while an image is built, for the device that it will run on: `node dist/infra/preinstall.js cpu|cuda`.
import { findDevice } from './device.js';
import { temporalProgram } from './temporal.js';
import { tensorflowEnvironment } from './tensorflow.js';

const kind = process.argv[2];
if (kind !== 'cpu' && kind !== 'cuda') throw new Error('Give the device: cpu or cuda.');
await temporalProgram();
// An image for a GPU can still be started without one.
for (const each of new Set(['cpu', kind] as const)) await tensorflowEnvironment({ ...findDevice(), kind: each });
