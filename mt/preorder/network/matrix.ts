/** A product is worked out in blocks of this many rows and columns, so every width and capacity is a multiple of it. */
export const BLOCK = 4;

/** A view of numbers as a matrix, in which a transpose costs nothing. */
export interface Matrix {
  values: Float64Array;
  rowStep: number;
  columnStep: number;
}

export function matrix(values: Float64Array, width: number): Matrix {
  return { values, rowStep: width, columnStep: 1 };
}

export function transposed(values: Float64Array, width: number): Matrix {
  return { values, rowStep: 1, columnStep: width };
}

/**
 * Adds `left` [rows, depth] times `right` [depth, columns] to `sum` [rows, columns], running on to the end of the last
 * block of rows. Most of the network's time goes here: a block makes sixteen products of eight loads.
 */
// prettier-ignore
export function addProduct(sum: Float64Array, left: Matrix, right: Matrix, rows: number, depth: number, columns: number): void {
  const { values: a, rowStep: aRow, columnStep: aColumn } = left;
  const { values: b, rowStep: bRow, columnStep: bColumn } = right;
  for (let i = 0; i < rows; i += BLOCK) {
    for (let j = 0; j < columns; j += BLOCK) {
      let s00 = 0, s01 = 0, s02 = 0, s03 = 0, s10 = 0, s11 = 0, s12 = 0, s13 = 0;
      let s20 = 0, s21 = 0, s22 = 0, s23 = 0, s30 = 0, s31 = 0, s32 = 0, s33 = 0;
      for (let k = 0, p = i * aRow, q = j * bColumn; k < depth; k++, p = (p + aColumn) | 0, q = (q + bRow) | 0) {
        const b0 = b[q], b1 = b[(q + bColumn) | 0], b2 = b[(q + 2 * bColumn) | 0], b3 = b[(q + 3 * bColumn) | 0];
        const a0 = a[p], a1 = a[(p + aRow) | 0], a2 = a[(p + 2 * aRow) | 0], a3 = a[(p + 3 * aRow) | 0];
        s00 += a0 * b0; s01 += a0 * b1; s02 += a0 * b2; s03 += a0 * b3;
        s10 += a1 * b0; s11 += a1 * b1; s12 += a1 * b2; s13 += a1 * b3;
        s20 += a2 * b0; s21 += a2 * b1; s22 += a2 * b2; s23 += a2 * b3;
        s30 += a3 * b0; s31 += a3 * b1; s32 += a3 * b2; s33 += a3 * b3;
      }
      let at = i * columns + j;
      sum[at] += s00; sum[at + 1] += s01; sum[at + 2] += s02; sum[at + 3] += s03; at += columns;
      sum[at] += s10; sum[at + 1] += s11; sum[at + 2] += s12; sum[at + 3] += s13; at += columns;
      sum[at] += s20; sum[at + 1] += s21; sum[at + 2] += s22; sum[at + 3] += s23; at += columns;
      sum[at] += s30; sum[at + 1] += s31; sum[at + 2] += s32; sum[at + 3] += s33;
    }
  }
}
