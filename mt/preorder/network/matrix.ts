/** A product is worked out in blocks of this many rows and columns, so every width and capacity is a multiple of it. */
const BLOCK = 4;

export function transpose(values: Float64Array, width: number, result: Float64Array): void {
  const rows = values.length / width;
  for (let i = 0; i < rows; i++) for (let j = 0; j < width; j++) result[j * rows + i] = values[i * width + j];
}

/**
 * Adds `a` [rows, depth] times `b` [depth, columns] to `sum`, running on to the end of the last block of rows. `a` may
 * be stored as its transpose. Most of the network's time goes here: a block makes sixteen products from eight loads.
 */
// prettier-ignore
export function addProduct(
  sum: Float64Array,
  a: Float64Array,
  b: Float64Array,
  [rows, depth, columns]: [number, number, number],
  transposed = false,
): void {
  const row = transposed ? 1 : depth, row2 = (2 * row) | 0, row3 = (3 * row) | 0, column = transposed ? rows : 1;
  for (let i = 0; i < rows; i += BLOCK) {
    for (let j = 0; j < columns; j += BLOCK) {
      let s00 = 0, s01 = 0, s02 = 0, s03 = 0, s10 = 0, s11 = 0, s12 = 0, s13 = 0;
      let s20 = 0, s21 = 0, s22 = 0, s23 = 0, s30 = 0, s31 = 0, s32 = 0, s33 = 0;
      for (let k = 0, p = (i * row) | 0, q = j; k < depth; k++, p = (p + column) | 0, q = (q + columns) | 0) {
        const b0 = b[q], b1 = b[(q + 1) | 0], b2 = b[(q + 2) | 0], b3 = b[(q + 3) | 0];
        let x = a[p];          s00 += x * b0; s01 += x * b1; s02 += x * b2; s03 += x * b3;
        x = a[(p + row) | 0];  s10 += x * b0; s11 += x * b1; s12 += x * b2; s13 += x * b3;
        x = a[(p + row2) | 0]; s20 += x * b0; s21 += x * b1; s22 += x * b2; s23 += x * b3;
        x = a[(p + row3) | 0]; s30 += x * b0; s31 += x * b1; s32 += x * b2; s33 += x * b3;
      }
      let at = i * columns + j;
      sum[at] += s00; sum[at + 1] += s01; sum[at + 2] += s02; sum[at + 3] += s03; at += columns;
      sum[at] += s10; sum[at + 1] += s11; sum[at + 2] += s12; sum[at + 3] += s13; at += columns;
      sum[at] += s20; sum[at + 1] += s21; sum[at + 2] += s22; sum[at + 3] += s23; at += columns;
      sum[at] += s30; sum[at + 1] += s31; sum[at + 2] += s32; sum[at + 3] += s33;
    }
  }
}
