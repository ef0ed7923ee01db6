// The names of the spaces, and where they lie.

export const COLUMNS = [..."abcdefghij"];
export const ROWS = COLUMNS.map((_, row) => row + 1);
/** Row by row, like a board's cards. */
export const SPACES = ROWS.flatMap((row) => COLUMNS.map((column) => column + row));

/** Counted from 0. @param {string} space */
export function placeOf(space) {
  return { column: COLUMNS.indexOf(space[0]), row: Number(space.slice(1)) - 1 };
}

/** @param {(string | null)[]} board @param {string} space */
export function cardAt(board, space) {
  return board[SPACES.indexOf(space)];
}

/** Empty unless the two are the ends of five in a row. @param {string} one @param {string} other */
export function fiveBetween(one, other) {
  const [from, to] = [one, other].map(placeOf);
  if (![to.row - from.row, to.column - from.column].every((gap) => [-4, 0, 4].includes(gap))) return [];
  const [first, last] = [one, other].map((space) => SPACES.indexOf(space)).sort((a, b) => a - b);
  return [0, 1, 2, 3, 4].map((step) => SPACES[first + (step * (last - first)) / 4]);
}
