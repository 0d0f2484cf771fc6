import { addProduct, matrix, transposed } from './matrix.js';
import { activations, Parameter } from './tensor.js';
import type { Tensor } from './tensor.js';

/** Multiplies each token's row by a matrix and adds a bias. */
export class Linear {
  readonly weights: Parameter;
  readonly bias: Parameter;
  readonly output: Tensor;

  constructor(
    private readonly input: Tensor,
    width: number,
  ) {
    this.weights = new Parameter(input.width, width, 1 / Math.sqrt(input.width));
    this.bias = new Parameter(1, width, 0);
    this.output = activations(width);
  }

  forward(length: number): void {
    const { input, weights, bias, output } = this;
    const { width } = output;
    for (let t = 0; t < length; t++) output.values.set(bias.values, t * width);
    addProduct(
      output.values,
      matrix(input.values, input.width),
      matrix(weights.values, width),
      length,
      input.width,
      width,
    );
  }

  /** Adds to the gradients of the input and the parameters. */
  backward(length: number): void {
    const { input, weights, bias } = this;
    const { width, gradient } = this.output;
    const errors = matrix(gradient, width);
    addProduct(input.gradient, errors, transposed(weights.values, width), length, width, input.width);
    addProduct(weights.gradient, transposed(input.values, input.width), errors, input.width, length, width);
    for (let t = 0; t < length; t++) for (let k = 0; k < width; k++) bias.gradient[k] += gradient[t * width + k];
  }
}
