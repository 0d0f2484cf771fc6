// Fills the cache while an image is built, for the device that it will run on: `node dist/infra/preinstall.js cpu|cuda`.
import { temporalProgram } from './temporal.js';
import { tensorflowEnvironment } from './tensorflow.js';

const kind = process.argv[2];
if (kind !== 'cpu' && kind !== 'cuda') throw new Error('Give the device: cpu or cuda.');
await temporalProgram();
// An image for a GPU can still be started without one.
await tensorflowEnvironment({ kind: 'cpu', name: 'any', bfloat16: false });
const gpu = { kind: 'cuda', name: 'any', bfloat16: false, id: 'any' } as const;
if (kind === 'cuda') await tensorflowEnvironment(gpu);
