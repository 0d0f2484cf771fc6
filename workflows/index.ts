export { experiment } from './experiment.js';
export { promotion } from './promotion.js';
export { rating } from './rating.js';
export { retraining } from './retraining.js';
export { training } from './training.js';
export { tuning } from './tuning.js';
