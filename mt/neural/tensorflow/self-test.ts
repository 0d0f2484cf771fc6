import * as tf from '@tensorflow/tfjs-core';
import { binding } from './binding.js';
import { Program, scalar } from './program.js';

/** Records and runs a small graph, and returns TensorFlow's version if the answer is right. */
export function selfTest(): string {
  const program = new Program({ square: { example: { x: scalar(0) }, body: ({ x }) => [tf.square(x)] } });
  const [[answer]] = program.run('square', { x: scalar(3) });
  if (answer !== 9) throw new Error(`TensorFlow makes ${answer} of 3 squared`);
  return binding.TF_Version;
}
