// A position on the page. Everything in it comes from the package, and goes in as text.

import { button, element } from "./dom.js";

/**
 * @typedef {{name: string, words: string, best: boolean, place: [number | null, number] | null}} Move
 * @typedef {object} Position  from `position` in browser/table.py
 * @property {string} text
 * @property {string[][] | null} grid
 * @property {string} example
 * @property {number} seat
 * @property {string} player
 * @property {boolean} isRoll
 * @property {string} ending
 * @property {number | null} depth
 * @property {Move[]} moves
 * @property {number} choice
 */

/** @param {Position} position @param {((place: number) => void) | null} play  null if it is not your move */
export function boardOf({ grid, text, moves }, play) {
  if (!grid) return element("pre", {}, text);
  const cells = grid.flatMap((cells, row) =>
    cells.map((marker, column) => {
      const place = moves.findIndex(
        ({ place: at }) => at && at[1] === column && (at[0] ?? row) === row,
      );
      const isFree = marker === ".";
      const cell = button(
        isFree ? (moves[place]?.name ?? "") : marker,
        () => play?.(place),
        isFree ? "free" : `marker-${marker}`,
      );
      cell.disabled = !play || place < 0;
      const about = place < 0 ? "" : `; move ${moves[place].name} ${moves[place].words}`;
      cell.ariaLabel =
        cell.title = `Row ${row}, column ${column}: ${isFree ? "free" : marker}${about}`;
      if (row && moves[place]?.place?.[0] === null) cell.tabIndex = -1; // one stop for a column
      return cell;
    }),
  );
  const board = element("div", { className: "cells" }, ...cells);
  board.style.setProperty("--columns", String(grid[0].length));
  return board;
}

/** @param {Position} position @param {((place: number) => void) | null} play */
export function scoresOf({ moves, depth, player, isRoll }, play) {
  const rows = moves.map(({ name, words, best }, place) => {
    const row = button("", () => play?.(place), best ? "best" : "");
    row.append(element("b", {}, name), ` ${words}${best ? " ★" : ""}`);
    row.disabled = !play;
    return row;
  });
  const reach = depth ? `looking ${depth} ${depth === 1 ? "ply" : "plies"} ahead` : "exactly";
  const title = `Each ${isRoll ? "roll" : "move"} for ${player}, ${reach}${isRoll ? "" : " (★ is best)"}:`;
  return moves.length ? [element("p", {}, title), ...rows] : [];
}
