import { expect, test } from 'vitest';
import { encodeEvents } from '../../mt/report/tensorboard.js';

const validations = [
  { step: 500, loss: 4.5, perplexity: 60.25, bleu: 0, seconds: 100 },
  { step: 1000, loss: 3.25, perplexity: 20.5, bleu: 17.5, seconds: 200 },
];

test("a validation has the bytes that TensorBoard's own writer gives it", () => {
  expect(encodeEvents(validations.slice(0, 1)).toString('base64')).toBe(
    'DwAAAAAAAABtUysJGg1icmFpbi5FdmVudDoy/JhRKUkAAAAAAAAANiUOowkAAAAAAABZQBD0Ayo7ChEKCnRyYWluL2xvc3MVAACQQAoVCg5kZXYvcGVycGxleGl0eRUAAHFCCg8KCGRldi9ibGV1FQAAAABS05vI',
  );
});

test('a longer curve only adds to the file', () => {
  const [short, long] = [validations.slice(0, 1), validations].map(encodeEvents);
  expect(long.subarray(0, short.length)).toEqual(short);
  expect(long.length).toBeGreaterThan(short.length);
});
