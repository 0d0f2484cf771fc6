export { experiment } from './experiment.js';
export { rating } from './rating.js';
export { training } from './training.js';
export { tuning } from './tuning.js';
