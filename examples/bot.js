// A bot that is a program. Try it: jackrow arena "exec:node examples/bot.js" random
const place = (space) => [space.charCodeAt(0), Number(space.slice(1))];

function score(move, view) {
  if (move.startsWith("swap")) return 100; // A new card for nothing: the turn goes on.
  if (move.startsWith("J") || move === "pass") return -1; // Jacks can wait.
  const [x, y] = place(move.slice(3));
  const mine = Object.keys(view.chips).filter((space) => view.chips[space] === view.side);
  const steps = mine.map(place).map(([a, b]) => [Math.abs(a - x), Math.abs(b - y)]);
  const inLine = steps.filter(([a, b]) => a === b || a * b === 0);
  return inLine.reduce((sum, step) => sum + Math.max(0, 5 - Math.max(...step)), 0);
}

import("node:readline").then(async ({ createInterface }) => {
  for await (const line of createInterface({ input: process.stdin })) {
    const view = JSON.parse(line);
    const moves = view.legal_moves?.sort((a, b) => score(b, view) - score(a, view));
    if (moves) console.log(moves[0]);
  }
});
