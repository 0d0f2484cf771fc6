export { experiment } from './experiment.js';
export { training } from './training.js';
