// What the playground is set to, and how that is kept in the browser or carried by a link.

import { kept } from "./dom.js";

/**
 * @typedef {object} Setting
 * @property {string} game  a name in fnsearch.games, or "own"
 * @property {string} rules
 * @property {string} board  as typed; empty for the opening
 * @property {string} human  a seat, or "all"
 * @property {number[]} moves  each by its place among the legal ones
 */

export const STARTER = `"""Take one to three sticks. Whoever takes the last one wins."""

from fnsearch import Game


def moves(board):
    sticks, player = board
    return tuple(range(1, min(3, sticks) + 1))


def play(board, taken):
    sticks, player = board
    return sticks - taken, -player


def turn(board):
    sticks, player = board
    return player


def winner(board):
    return -turn(board)


GAME = Game(moves=moves, play=play, turn=turn,
            winner=winner, start=(10, 1))
`;

const store = kept("playground");

/** A setting from text that anybody may have written. @param {string | null} json @param {Setting} base */
function parsed(json, base) {
  try {
    const given = JSON.parse(json ?? "");
    const texts = ["game", "rules", "board", "human"].filter(
      (key) => typeof given[key] === "string",
    );
    const moves = given.moves.every(Number.isInteger) ? given.moves : [];
    return { ...base, ...Object.fromEntries(texts.map((key) => [key, given[key]])), moves };
  } catch {
    return null;
  }
}

/** @returns {Setting} */
export function saved() {
  const fresh = { game: "TIC_TAC_TOE", rules: STARTER, board: "", human: "0", moves: [] };
  return parsed(store.read(), fresh) ?? fresh;
}

/** @returns {Setting | null} */
export const linked = () =>
  parsed(new URLSearchParams(location.hash.slice(1)).get("play"), saved());

/** @param {Setting} setting */
export const save = (setting) => store.write(JSON.stringify(setting));

/** @param {Setting} setting */
export function linkTo({ rules, ...rest }) {
  const play = JSON.stringify(rest.game === "own" ? { ...rest, rules } : rest);
  return new URL(`#${new URLSearchParams({ play })}`, location.href).href;
}
