import { Linear } from './linear.js';
import { activations } from './tensor.js';
import type { Tensor } from './tensor.js';

/** From 0 to 1, like the logistic function, with no exponential to compute. */
function gate(x: number): number {
  return 0.5 + (0.5 * x) / Math.sqrt(1 + x * x);
}

/** The slope of `gate` where it has this value. */
function gateSlope(value: number): number {
  const rest = 4 * value * (1 - value);
  return 0.5 * rest * Math.sqrt(rest);
}

/**
 * A residual layer of gated recurrent cells, half of which read from the left and half from the right. A cell's gates
 * depend on the input alone, so one matrix product serves a whole sentence:
 *
 *     output[t] = input[t] + read[t] * state[t]
 *     state[t + 1] = keep[t] * state[t] + (1 - keep[t]) * candidate[t]
 */
export class Recurrent {
  /** [length, candidate | keep | read] */
  readonly gates: Linear;
  readonly output: Tensor;
  private readonly states: Float64Array;

  constructor(private readonly input: Tensor) {
    this.gates = new Linear(input, 3 * input.width);
    this.output = activations(input.width);
    this.states = new Float64Array(input.values.length);
  }

  forward(length: number): void {
    this.gates.forward(length);
    const { states } = this;
    const { width, values: input } = this.input;
    const [gates, output] = [this.gates.output.values, this.output.values];
    for (let cell = 0; cell < width; cell++) {
      const step = cell % 2 === 0 ? 1 : -1;
      for (let t = step > 0 ? 0 : length - 1, state = 0; t >= 0 && t < length; t += step) {
        const at = t * width + cell;
        const candidate = 3 * t * width + cell;
        const keep = (gates[candidate + width] = gate(gates[candidate + width]));
        const read = (gates[candidate + 2 * width] = 2 * gate(gates[candidate + 2 * width]));
        states[at] = state;
        output[at] = input[at] + read * state;
        state = keep * state + (1 - keep) * gates[candidate];
      }
    }
  }

  backward(length: number): void {
    const { states } = this;
    const { width, gradient: inputErrors } = this.input;
    const { values: gates, gradient: gateErrors } = this.gates.output;
    const errors = this.output.gradient;
    for (let cell = 0; cell < width; cell++) {
      const step = cell % 2 === 0 ? -1 : 1;
      for (let t = step > 0 ? 0 : length - 1, stateError = 0; t >= 0 && t < length; t += step) {
        const at = t * width + cell;
        const candidate = 3 * t * width + cell;
        const keep = gates[candidate + width];
        const read = gates[candidate + 2 * width];
        inputErrors[at] = errors[at];
        gateErrors[candidate] = stateError * (1 - keep);
        gateErrors[candidate + width] = stateError * (states[at] - gates[candidate]) * gateSlope(keep);
        gateErrors[candidate + 2 * width] = errors[at] * states[at] * 2 * gateSlope(read / 2);
        stateError = stateError * keep + errors[at] * read;
      }
    }
    this.gates.backward(length);
  }
}
