// A small bot for every rule set: it fires at random, and beside each hit.
//
// Score it with: battleship judge --protocol json --rules salvo -- node examples/json_bot.js

/** @typedef {{row: number, column: number}} Cell */
/** @typedef {{rows: number, columns: number, ships: {length: number}[], touch: "any" | "corners" | "none"}} Start */

/** @type {(rows: number, columns: number) => Cell[]} */
const grid = (rows, columns) => Array.from({ length: rows * columns }, (_, i) => ({ row: Math.floor(i / columns), column: i % columns }));
/** The square of the distance: 1 side by side, and 2 corner to corner. @type {(a: Cell, b: Cell) => number} */
const apart = (a, b) => (a.row - b.row) ** 2 + (a.column - b.column) ** 2;

/** Lays the ships at random, the longest first, or returns null if one finds no room. @param {Start} start */
function tryFleet({ rows, columns, ships, touch }) {
  const fleet = [], tooNear = { any: 0, corners: 1, none: 2 }[touch];
  let free = grid(rows, columns);
  for (const { length } of [...ships].reverse()) {
    const berths = free.flatMap(({ row, column }) => [true, false].map((vertical) => ({
      row, column, vertical,
      cells: free.filter((c) => c.row >= row && c.column >= column && c.row < row + (vertical ? length : 1) && c.column < column + (vertical ? 1 : length)),
    }))).filter((berth) => berth.cells.length === length);
    if (berths.length === 0) return null;
    const { cells, ...ship } = berths[Math.floor(Math.random() * berths.length)];
    free = free.filter((c) => cells.every((own) => apart(c, own) > tooNear));
    fleet.unshift(ship);
  }
  return fleet;
}

/** Takes untried cells at random, those beside a hit first. @param {{board: string[], count: number}} fire */
function aim({ board, count }) {
  const marked = (/** @type {string} */ symbol) => grid(board.length, board[0].length).filter((c) => board[c.row][c.column] === symbol);
  const hits = marked("x");
  const ranked = marked(".").map((cell) => ({ cell, rank: Math.random() - Number(hits.some((hit) => apart(hit, cell) === 1)) }));
  return ranked.sort((a, b) => a.rank - b.rank).slice(0, count).map(({ cell }) => cell);
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  let ships = null;
  while (message.type === "start" && !ships) ships = tryFleet(message);
  if (message.type !== "end") console.log(JSON.stringify(ships ? { ships } : { shots: aim(message) }));
});
