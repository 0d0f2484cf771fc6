import { expect, test } from 'vitest';
import { Network } from '../../mt/preorder/network/network.js';
import { pairIndex, RELATIONS } from '../../mt/preorder/relations.js';
import { Random } from '../../mt/random.js';

const features = Int32Array.of(0, 1, 2, -1, 3, 1, 4, 5, 0, 6, 2, 7, -1, 3);
const places = [0, 5, 6, 3, 2, 1, 4];

function randomNetwork() {
  const network = new Network(8);
  const random = new Random(1);
  for (const { values } of Object.values(network.parameters)) values.set(values.map(() => 0.5 * (random.next() - 0.5)));
  return network;
}

test('every gradient agrees with the change in the loss', () => {
  const network = randomNetwork();
  // A longer sentence first, so that anything left over from it would show.
  network.learn(Int32Array.of(...features, ...features), [...places, ...places.map((place) => place + 7)]);
  const parameters = Object.entries(network.parameters);
  for (const [, { gradient }] of parameters) gradient.fill(0);
  network.learn(features, places);
  const gradients = parameters.map(([, { gradient }]) => gradient.slice());
  const random = new Random(2);
  for (const [p, [name, { values }]] of parameters.entries()) {
    expect(Math.max(...gradients[p]), name).toBeGreaterThan(1e-3);
    for (let trial = 0; trial < 30; trial++) {
      const i = random.below(values.length);
      const lossAt = (value) => ((values[i] = value), network.learn(features, places));
      const value = values[i];
      const slope = (lossAt(value + 1e-6) - lossAt(value - 1e-6)) / 2e-6;
      values[i] = value;
      expect(gradients[p][i], name).toBeCloseTo(slope, 5);
    }
  }
});

test("a pair's probabilities add up to one, whatever the sentence before", () => {
  const network = randomNetwork();
  const predict = () => network.predict(features, 7).slice(0, pairIndex(0, 7));
  const first = predict();
  for (let at = 0; at < first.length; at += RELATIONS) {
    expect(first.subarray(at, at + RELATIONS).reduce((a, b) => a + b)).toBeCloseTo(1, 10);
  }
  network.predict(new Int32Array(100).fill(3), 100);
  expect(predict()).toEqual(first);
});
