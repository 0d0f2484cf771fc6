import { PairClassifier } from './pair-classifier.js';
import { Recurrent } from './recurrent.js';
import { activations, Parameter } from './tensor.js';

const WIDTH = 32;
const LAYERS = 2;
const EMBEDDING_DEVIATION = 0.1;

/** The features of a sentence: the same number of ids for each token, of which those below 0 are left out. */
export type FeatureIds = Int32Array;

/** From the features of a sentence's words to the probabilities of the relations between them. */
export class Network {
  readonly embeddings: Parameter;
  /** Every parameter but the embeddings, by its name in the stored file. */
  readonly dense: Record<string, Parameter> = {};
  private readonly input = activations(WIDTH);
  private readonly layers: Recurrent[] = [];
  private readonly pairs: PairClassifier;

  constructor(features: number) {
    this.embeddings = new Parameter(features, WIDTH, EMBEDDING_DEVIATION);
    let top = this.input;
    for (let i = 0; i < LAYERS; i++) {
      const layer = new Recurrent(top);
      this.layers.push(layer);
      Object.assign(this.dense, { [`layer${i}.weights`]: layer.gates.weights, [`layer${i}.bias`]: layer.gates.bias });
      top = layer.output;
    }
    const { roles, distances, weights } = (this.pairs = new PairClassifier(top));
    Object.assign(this.dense, { 'roles.weights': roles.weights, 'roles.bias': roles.bias, distances, output: weights });
  }

  get parameters(): Record<string, Parameter> {
    return { embeddings: this.embeddings, ...this.dense };
  }

  /** A table of relations, which the next call overwrites. */
  predict(features: FeatureIds, length: number): Float64Array {
    this.encode(features, length);
    this.pairs.forward(length);
    return this.pairs.probabilities;
  }

  /** Adds one sentence's gradient to every parameter's, and returns its loss. */
  learn(features: FeatureIds, places: ArrayLike<number>): number {
    const { length } = places;
    this.encode(features, length);
    this.layers[LAYERS - 1].output.gradient.fill(0, 0, length * WIDTH);
    const loss = this.pairs.learn(places);
    for (let i = LAYERS - 1; i >= 0; i--) this.layers[i].backward(length);
    const perToken = features.length / length;
    for (let f = 0; f < features.length; f++) {
      if (features[f] >= 0)
        addRow(this.embeddings.gradient, features[f], this.input.gradient, Math.floor(f / perToken));
    }
    return loss;
  }

  private encode(features: FeatureIds, length: number): void {
    const perToken = features.length / length;
    this.input.values.fill(0, 0, length * WIDTH);
    for (let f = 0; f < features.length; f++) {
      if (features[f] >= 0) addRow(this.input.values, Math.floor(f / perToken), this.embeddings.values, features[f]);
    }
    for (const layer of this.layers) layer.forward(length);
  }
}

function addRow(sums: Float64Array, sumRow: number, terms: Float64Array, termRow: number): void {
  for (let k = 0; k < WIDTH; k++) sums[sumRow * WIDTH + k] += terms[termRow * WIDTH + k];
}
