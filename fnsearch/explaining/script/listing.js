// The code beside the picture: `fnsearch.trees.alpha_beta`, less its count of nodes.

/** @typedef {import("./search.js").Moment} Moment */

// Each line, and the steps at which it is marked. A player's name limits that to their nodes.
const NEGAMAX = [
  ["def fold(node, colour, alpha, beta):", ""],
  ["  match node:", ""],
  ["    case Leaf(): return colour * node.score", "leaf"],
  ["    case Chance(): return average(node, colour)", "dice"],
  ["    case Branch() if node.turn != colour:", ""],
  ["      return -fold(node, -colour, -beta, -alpha)", "flip"],
  ["  def consider(best, move):", ""],
  ["    found = fold(node.child(move), colour,", ""],
  ["                 max(alpha, best), beta)", ""],
  ["    so_far = max(best, found)", "fold"],
  ["    if so_far >= beta: return reduced(so_far)", "cut"],
  ["    return so_far", ""],
  ["  return reduce(consider, -inf, node.moves)", "enter return"],
];
const TEXTBOOK = [
  ["def fold(node, alpha, beta):", ""],
  ["  match node:", ""],
  ["    case Leaf(): return node.score", "leaf"],
  ["    case Chance(): return average(node)", "dice"],
  ["  def for_max(best, move):", ""],
  ["    so_far = max(best, fold(node.child(move),", "MAX fold"],
  ["                 max(alpha, best), beta))", "MAX fold"],
  ["    if so_far >= beta: return reduced(so_far)", "MAX cut"],
  ["    return so_far", ""],
  ["  def for_min(best, move):", ""],
  ["    so_far = min(best, fold(node.child(move),", "MIN fold"],
  ["                 alpha, min(beta, best)))", "MIN fold"],
  ["    if so_far <= alpha: return reduced(so_far)", "MIN cut"],
  ["    return so_far", ""],
  ["  if node.turn == MAX:", ""],
  ["    return reduce(for_max, -inf, node.moves)", "MAX enter return"],
  ["  return reduce(for_min, inf, node.moves)", "MIN enter return"],
];

/** @param {Moment} now */
export function listing({ search, at, negamax }) {
  const { kind, node } = search.steps[at];
  const isFlip = negamax && kind === "enter" && node.parent && node.parent.turn !== node.turn;
  const event = node.role === "DICE" ? "dice" : isFlip ? "flip" : kind;
  const other = node.role === "MAX" ? "MIN" : "MAX";
  return (negamax ? NEGAMAX : TEXTBOOK)
    .filter(([, when]) => search.prune || !when.includes("cut"))
    .map(([text, when]) => ({
      text: search.cutOnEqual ? text : text.replace(/([<>])=/, "$1"),
      marked: when.includes(event) && !when.includes(other),
    }));
}
