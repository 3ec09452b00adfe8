// The board, as a view of the state. All that it shows comes from the package, and goes in as text.

import { h } from "preact";
import { mayMove, startsWith } from "./state.js";
import { click } from "./update.js";

/**
 * @typedef {import("./state.js").Cell} Cell
 * @typedef {import("./state.js").Position} Position
 */

/** @param {Cell[]} cells @param {Cell} cell */
const has = (cells, cell) => cells.some((each) => String(each) === String(cell));

/** Whether every move is the lowest free cell of a column, so that all of the column can stand for it.
 * @param {Position} position */
function isByColumn({ grid, moves }) {
  /** @param {Cell} cell */
  const isLowest = ([row, column]) =>
    grid.every((cells, n) => (cells[column] === ".") === n <= row);
  const free = grid[0].filter((cell) => cell === ".").length;
  return (
    moves.length === free && moves.every(({ cells }) => cells.length === 1 && isLowest(cells[0]))
  );
}

/** A colour for each letter on the grid, by its code, so that it lasts from move to move. But where
 * there are just two letters, they always differ. @param {string[][]} grid */
function tonesOf(grid) {
  const pieces = grid.flat().filter((text) => /^\p{L}$/u.test(text));
  const letters = [...new Set(pieces.map((piece) => piece.toLowerCase()))].sort();
  const codes = letters.map((letter) => letter.codePointAt(0) ?? 0);
  const tones = letters.length === 2 ? [codes[0], codes[0] + 1] : codes;
  return new Map(letters.map((letter, n) => [letter, `tone-${tones[n] % 2}`]));
}

/** @param {import("./state.js").State} state @param {Position} position @param {import("./view.js").Dispatch} dispatch */
export function boardView(state, position, dispatch) {
  const { grid, moves, marked } = position;
  if (!grid.length) return h("pre", { class: "board" }, position.text);
  const { picked } = state;
  const starts = moves.flatMap(({ cells }) => cells.slice(0, 1));
  const next = moves.flatMap(({ cells }) =>
    startsWith(cells, picked) ? cells.slice(picked.length, picked.length + 1) : [],
  );
  const everyCell = moves.flatMap(({ cells }) => cells);
  const byColumn = isByColumn(position);
  const tones = tonesOf(grid);

  /** @param {string} text @param {Cell} here */
  function cellView(text, here) {
    const [row, column] = here;
    const target = (byColumn && text === "." && starts.find(([, x]) => x === column)) || here;
    const isLive = mayMove(state) && has([...starts, ...next, ...picked], target);
    const states = {
      free: text === ".",
      gap: text === "" && !isLive,
      long: [...text].length > 3,
      label: /^#.|^.{4}/u.test(text) && !has(everyCell, here),
      next: mayMove(state) && has(next, here),
      picked: has(picked, here),
      last: has(marked, here),
    };
    const classes = Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : []));
    const only = moves.find(({ cells }) => cells.length === 1 && has(cells, target))?.words ?? "";
    const about = `Row ${row}, column ${column}: ${states.free ? "free" : text}${only && `; ${only}`}`;
    const properties = {
      type: /** @type {const} */ ("button"),
      class: [...classes, tones.get(text.toLowerCase())].join(" "),
      disabled: !isLive,
      tabIndex: target === here ? 0 : -1,
      title: about,
      "aria-label": about + (states.last ? "; the last move" : ""),
      onClick: () => dispatch(click(target)),
    };
    return h("button", properties, states.free ? (only.length <= 2 ? only : "") : text);
  }

  const style = { "--rows": grid.length, "--columns": grid[0].length };
  const cells = grid.flatMap((cells, row) => cells.map((text, n) => cellView(text, [row, n])));
  return h("div", { class: "board" }, h("div", { class: "cells", style }, ...cells));
}
