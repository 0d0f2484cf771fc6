interface ArrayType<Values> {
  new (buffer: SharedArrayBuffer): Values;
  BYTES_PER_ELEMENT: number;
}

/** An array of zeros that threads can be given without a copy. */
export function shared<Values>(Type: ArrayType<Values>, length: number): Values {
  return new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT));
}

type Numbers = Int32Array | Uint8Array | Uint16Array | Float32Array | Float64Array;

/** The array itself if it has `length` elements, or else a copy of it with room to spare. */
export function withRoom<Values extends Numbers>(values: Values, length: number): Values {
  if (length <= values.length) return values;
  const larger = new (values.constructor as new (length: number) => Values)(Math.ceil(1.5 * length));
  larger.set(values);
  return larger;
}

/** The first `length` elements, in shared memory. */
export function sharedCopy<Values extends Numbers>(values: Values, length = values.length): Values {
  const copy = shared(values.constructor as unknown as ArrayType<Values>, length);
  copy.set(values.subarray(0, length));
  return copy;
}
