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
