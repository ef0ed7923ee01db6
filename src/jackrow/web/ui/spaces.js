// Names the board's spaces, and says where they lie.

export const COLUMNS = [..."abcdefghij"];
export const ROWS = COLUMNS.map((_, row) => row + 1);
/** All spaces row by row, in the same order as a board's cards. */
export const SPACES = ROWS.flatMap((row) => COLUMNS.map((column) => column + row));

/** Returns a space's column and row, counted from 0. @param {string} space */
export function placeOf(space) {
  return { column: COLUMNS.indexOf(space[0]), row: Number(space.slice(1)) - 1 };
}

/** @param {(string | null)[]} board @param {string} space */
export function cardAt(board, space) {
  return board[SPACES.indexOf(space)];
}

/**
 * Lists the five in a row that has these two ends, or nothing if there is none.
 * @param {string} one @param {string} other
 */
export function fiveBetween(one, other) {
  const [from, to] = [one, other].map(placeOf);
  if (![to.row - from.row, to.column - from.column].every((gap) => [-4, 0, 4].includes(gap))) return [];
  const [first, last] = [one, other].map((space) => SPACES.indexOf(space)).sort((a, b) => a - b);
  return [0, 1, 2, 3, 4].map((step) => SPACES[first + (step * (last - first)) / 4]);
}
