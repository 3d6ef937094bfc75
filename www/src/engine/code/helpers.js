// This runs inside the interpreter, and gives the user's code its linear algebra. A matrix is an array of rows.

/**
 * @typedef {number[]} Vector
 * @typedef {Vector[]} Matrix
 * @type {(decompose: (rows: number, columns: number, entries: ArrayBuffer) => [Vector, Matrix, Matrix] | null) => void}
 */
(decompose) => {
  "use strict";
  const MOST_DECOMPOSED = 250_000;

  /** @type {(length: number, ...more: number[]) => any[]} */
  const zeros = (length, ...[next, ...more]) =>
    next === undefined ? new Array(length).fill(0) : Array.from({ length }, () => zeros(next, ...more));

  /** @param {any[]} vector */
  function sum(vector) {
    let total = 0;
    for (let index = 0, { length } = vector; index < length; index++) total += vector[index];
    return total;
  }

  /** @param {Vector} vector */
  function normalise(vector) {
    const total = sum(vector);
    return vector.map((entry) => entry / total);
  }

  /** @type {(left: unknown[], right: unknown[]) => void} */
  function requireFit(left, right) {
    if (left.length !== right.length)
      throw new RangeError(`The sizes ${left.length} and ${right.length} do not match.`);
  }

  /** @type {(left: any[], right: any[]) => number} */
  function dot(left, right) {
    requireFit(left, right);
    let total = 0;
    for (let index = 0, { length } = left; index < length; index++) total += left[index] * right[index];
    return total;
  }

  /** @type {(matrix: any[][]) => Matrix} */
  const transpose = (matrix) => Array.from(matrix[0] ?? [], (_, column) => matrix.map((row) => row[column]));

  /** @type {(left: any[], right: any[]) => any[]} */
  function multiply(left, right) {
    const isMatrix = typeof right[0] === "object";
    if (typeof left[0] === "object") return left.map((row) => (isMatrix ? multiply(row, right) : dot(row, right)));
    if (!isMatrix) throw new TypeError("multiply needs at least one matrix. For two vectors, use dot.");
    requireFit(left, right);
    const width = right[0].length;
    const product = new Array(width).fill(0);
    for (let index = 0, { length } = left; index < length; index++) {
      const weight = left[index];
      const row = right[index];
      if (weight !== 0) for (let column = 0; column < width; column++) product[column] += weight * row[column];
    }
    return product;
  }

  /** @param {Matrix} matrix */
  function svd(matrix) {
    const [rows, columns] = [matrix.length, matrix[0]?.length ?? 0];
    if (rows * columns > MOST_DECOMPOSED)
      throw new RangeError(`svd takes up to 250,000 numbers, and this matrix is ${rows} by ${columns}.`);
    const entries = new Float64Array(rows * columns);
    for (const [index, row] of matrix.entries()) {
      requireFit(row, matrix[0] ?? []);
      entries.set(row, index * columns);
    }
    const parts = decompose(rows, columns, entries.buffer);
    if (!parts) throw new RangeError("svd needs a matrix of finite numbers that is not empty.");
    return { values: parts[0], left: parts[1], right: parts[2] };
  }

  /** @param {Matrix} matrix */
  function pinv(matrix) {
    const { values, left, right } = svd(matrix);
    if (values.length === 0) return zeros(matrix[0]?.length ?? 0, matrix.length);
    const scaled = left.map((vector, index) => vector.map((entry) => entry / Number(values[index])));
    return multiply(transpose(right), scaled);
  }

  Object.assign(globalThis, { zeros, sum, normalise, dot, transpose, multiply, svd, pinv });
};
