import { Variable } from '../tensorflow/variable.js';
import type { Feeds, Step, Tensors } from '../tensorflow/program.js';
import type { Source } from './transformer.js';
import type { Dimensions } from './weights.js';
import { weightShapes } from './weights.js';

export type Variables = Record<string, Variable>;

export function mapValues<T, U>(record: Record<string, T>, map: (value: T, name: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value, name)]));
}

/** One variable for each matrix of the model. */
export function weightVariables(dimensions: Dimensions): Variables {
  return mapValues(weightShapes(dimensions), (shape) => new Variable(shape));
}

export function readAll(variables: Variables): Tensors {
  return mapValues(variables, (variable) => variable.read());
}

export function zeros(variables: Variables): Feeds {
  return mapValues(variables, ({ shape }) => ({ values: new Float32Array(shape[0] * shape[1]), shape }));
}

/** A step that sets each variable to the feed of its name. */
export function loadStep(variables: Variables): Step {
  return {
    example: zeros(variables),
    body(inputs) {
      for (const [name, variable] of Object.entries(variables)) variable.assign(inputs[name]);
      return [];
    },
  };
}

/** The tensors that `sourceFeeds` made. */
export function sourceOf(inputs: Tensors, { sourceSizes }: Dimensions): Source {
  const ids = sourceSizes.map((_, f) => inputs[`source${f}`]);
  return { ids, positions: inputs.sourcePositions, segments: inputs.sourceSegments };
}
