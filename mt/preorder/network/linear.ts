import { addProduct, transpose } from './matrix.js';
import { activations, Parameter } from './tensor.js';
import type { Tensor } from './tensor.js';

/** Multiplies each token's row by a matrix and adds a bias. */
export class Linear {
  readonly weights: Parameter;
  readonly bias: Parameter;
  readonly output: Tensor;
  private readonly transposedWeights: Float64Array;

  constructor(
    private readonly input: Tensor,
    width: number,
  ) {
    this.weights = new Parameter(input.width, width, 1 / Math.sqrt(input.width));
    this.bias = new Parameter(1, width, 0);
    this.output = activations(width);
    this.transposedWeights = new Float64Array(input.width * width);
  }

  forward(length: number): void {
    const { input, weights, bias, output } = this;
    for (let t = 0; t < length; t++) output.values.set(bias.values, t * output.width);
    addProduct(output.values, input.values, weights.values, [length, input.width, output.width]);
  }

  /** Adds to the gradients of the input and the parameters. */
  backward(length: number): void {
    const { input, weights, transposedWeights } = this;
    const { width, gradient: errors } = this.output;
    transpose(weights.values, width, transposedWeights);
    addProduct(input.gradient, errors, transposedWeights, [length, width, input.width]);
    addProduct(weights.gradient, input.values, errors, [input.width, length, width], true);
    const { gradient } = this.bias;
    for (let t = 0; t < length; t++) for (let k = 0; k < width; k++) gradient[k] += errors[t * width + k];
  }
}
