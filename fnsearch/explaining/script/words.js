// The sentence for each step. Every number in it says which card it is from.

import { held, isPruned, lineage, returned, seenBy, side, sourceOf, windowOf } from "./search.js";

/**
 * @typedef {import("./search.js").TreeNode} TreeNode
 * @typedef {import("./search.js").Moment} Moment
 * @typedef {import("./search.js").Worth} Worth
 * @typedef {string | {text: string, node: TreeNode, field: string}} Piece
 */

const MOST_LISTED = 8;

/** @param {TemplateStringsArray} words @param {(Piece | Piece[])[]} slots @returns {Piece[]} */
const say = (words, ...slots) => words.flatMap((each, n) => [each, slots[n] ?? ""].flat());

/** @param {TreeNode} node @param {string} text @returns {Piece} */
const naming = (node, text) => ({ text, node, field: "" });

/** @param {Worth} worth @param {Piece} number @param {Moment} now */
function qualified(worth, number, now) {
  const guessed = now.search.lacksEstimate ? "an assumed " : "an estimated ";
  const bound = { "≤": "at most ", "≥": "at least " }[worth.relation] ?? "";
  return say`${bound}${worth.guess ? guessed : ""}${number}`;
}

/** What a node's card shows, in words. @param {TreeNode} node @param {Moment} now */
function shown(node, now) {
  const worth = held(node, now);
  return qualified(worth, { text: worth.value, node, field: "value" }, now);
}

/** @param {TreeNode} node @param {"alpha" | "beta"} field @param {Moment} now @returns {Piece} */
const edge = (node, field, now) => ({ text: windowOf(node, now)[field].value, node, field });

/** @param {number} turn @param {Moment} now */
const who = (turn, now) =>
  now.negamax ? now.search.players[turn === 1 ? 0 : 1] : turn === 1 ? "MAX" : "MIN";

/** A move; in quotes, if it is in words. @param {TreeNode} node */
const named = ({ move }) => (/^\p{L}.* /u.test(move) ? `“${move}”` : move);

/** @param {TreeNode} node */
function place(node) {
  const moves = lineage(node).slice(1).map(named);
  const path = (moves.length > MOST_LISTED ? ["…", ...moves.slice(-5)] : moves).join(" → ");
  return naming(node, node.title ? `at ${node.title}` : path ? `after ${path}` : "at the root");
}

/** @param {TreeNode} node */
function opening(node) {
  const { text } = /** @type {{text: string}} */ (place(node));
  return naming(node, text[0].toUpperCase() + text.slice(1));
}

/** @param {TreeNode} node */
const moveTo = (node) => naming(node, node.title ? `${named(node)} (${node.title})` : named(node));

/** @param {TreeNode[]} nodes @returns {Piece[]} */
function listed(nodes) {
  const some = nodes.slice(0, MOST_LISTED).flatMap((each, n) => [n ? ", " : "", moveTo(each)]);
  return nodes.length > MOST_LISTED ? [...some, ` and ${nodes.length - MOST_LISTED} more`] : some;
}

/** What a returned value stands for. @param {TreeNode} node @param {Moment} now */
function meaning(node, now) {
  const player = now.search.players[node.relation === "≥" ? 0 : 1];
  const beyond = node.relation === "=" ? "" : player ? `, or better for ${player}` : ", or worse";
  return node.meaning ? ` (${node.meaning}${beyond})` : "";
}

/** In negamax, whose number it is. @param {TreeNode} node @param {Moment} now */
const forWhom = (node, now) => (now.negamax ? ` to ${who(node.turn, now)}` : "");

/** @param {TreeNode} node @param {Moment} now */
function entering(node, now) {
  if (node.role === "DICE") {
    return say`${opening(node)}, the dice move. Each roll is searched in full, and weighed by its probability.`;
  }
  const aim = side(node, now) === node.turn ? "highest" : "lowest";
  const moves = say`${opening(node)}, ${who(node.turn, now)} moves, and wants the ${aim} score. The fold starts at ${shown(node, now)}.`;
  if (!now.search.prune) return moves;
  const [alpha, beta] = [edge(node, "alpha", now), edge(node, "beta", now)];
  const [low, high] = [who(side(node, now), now), who(-side(node, now), now)];
  const known = windowOf(node, now);
  const floor = known.alpha.from
    ? `${low} can get that much elsewhere`
    : `${low} is sure of nothing yet`;
  const ceiling = known.beta.from
    ? `${high} can hold it to that elsewhere`
    : `${high} is sure of nothing yet`;
  if (now.search.players.length === 1) return say`${moves} α = ${alpha}: ${floor}.`;
  return say`${moves} α = ${alpha}: ${floor}. β = ${beta}: ${ceiling}.`;
}

/** @param {TreeNode} node @param {Moment} now */
function scoring(node, now) {
  const lacking = now.search.lacksEstimate ? ", and the game has no estimate" : "";
  const why =
    node.role === "guess"
      ? `the search goes no deeper${lacking}, so the board is worth`
      : "the game is over, and is worth";
  return say`${opening(node)}, ${why} ${shown(node, now)}${forWhom(node, now)}${meaning(node, now)}.`;
}

/** @param {TreeNode} node @param {TreeNode} child @param {Moment} now */
function offer(node, child, now) {
  const kind = node.role !== "DICE" ? "Move" : named(child) === child.move ? "Roll" : "Outcome";
  const worth = say`${kind} ${moveTo(child)} is worth ${shown(child, now)}${forWhom(child, now)}`;
  if (side(child, now) === side(node, now)) return worth;
  const own = seenBy(returned(child), side(node, now));
  return say`${worth}, so negated, ${qualified(own, own.value, now)}${forWhom(node, now)}`;
}

/** @param {TreeNode} node @param {TreeNode} child @param {Moment} now */
function folding(node, child, now) {
  const worth = offer(node, child, now);
  if (node.role === "DICE") {
    const odds = { text: child.probability, node: child, field: "probability" };
    return say`${worth}, with probability ${odds}. That brings the weighted sum to ${shown(node, now)}.`;
  }
  if (!child.flags.includes("i") && held(node, now).relation !== "=") {
    return say`${worth}. That does not change the bound: ${who(node.turn, now)}'s best is still ${shown(node, now)}.`;
  }
  if (!child.flags.includes("i")) {
    return say`${worth}. That is no better for ${who(node.turn, now)}, whose best is still ${shown(node, now)}.`;
  }
  const best = say`${worth}. ${who(node.turn, now)}'s best so far is now ${shown(node, now)}`;
  if (!now.search.prune) return say`${best}.`;
  const [field, letter, verb] =
    side(node, now) === node.turn
      ? /** @type {const} */ (["alpha", "α", "rises"])
      : /** @type {const} */ (["beta", "β", "falls"]);
  if (child.flags.includes("n"))
    return say`${best}, and ${letter} ${verb} to ${edge(node, field, now)}.`;
  return say`${best}, but that does not beat ${letter} = ${edge(node, field, now)}, from above.`;
}

/** The comparison that causes a cut-off. @param {TreeNode} node @param {Moment} now */
export function comparison(node, now) {
  const raising = side(node, now) === node.turn;
  const sign = (now.search.cutOnEqual ? "≤≥" : "<>")[Number(raising)];
  /** @type {"alpha" | "beta"} */
  const field = raising ? "beta" : "alpha";
  return {
    sign,
    field,
    text: `${held(node, now).value} ${sign} ${windowOf(node, now)[field].value}`,
  };
}

/** @param {TreeNode} node @param {TreeNode} child @param {Moment} now */
function cutting(node, child, now) {
  const { sign, field } = comparison(node, now);
  const score = { text: held(node, now).value, node, field: "value" };
  const source = sourceOf(now.search.steps[now.at]) ?? node;
  const lost = node.children.filter(isPruned);
  const pruned = lost.length
    ? say`and ${lost.length > 1 ? "moves" : "move"} ${listed(lost)} ${lost.length > 1 ? "are" : "is"} pruned`
    : "though no moves are left to prune";
  return say`${offer(node, child, now)}. Cut-off: ${score} ${sign} ${edge(node, field, now)}, which is ${field === "alpha" ? "α" : "β"}. ${who(-node.turn, now)} already has a move that is at least as good ${place(source)}, so has no need to come here. The fold returns reduced(${score}), ${pruned}.`;
}

/** @param {TreeNode} node @param {Moment} now */
function returning(node, now) {
  const worth = say`${shown(node, now)}${forWhom(node, now)}${meaning(node, now)}`;
  if (node.role === "DICE") {
    const terms = node.children.map(
      (child) => `${child.probability} × ${seenBy(returned(child), side(node, now)).value}`,
    );
    const sum = terms.length > MOST_LISTED ? "" : `, ${terms.join(" + ")},`;
    return say`${opening(node)}, every roll is in. The average${sum} is ${worth}.`;
  }
  const how = node.flags.includes("c") ? "has stopped at the reduced value" : "has seen every move";
  const bound = node.relation === "=" ? "" : " That is only a bound, since moves were pruned.";
  const done = say`${opening(node)}, the fold ${how}. The node is worth ${worth}.${bound}`;
  return node.parent ? done : say`${done} ${decision(node, now)}`;
}

/** @param {TreeNode} root @param {Moment} now */
function decision(root, now) {
  const [chosen, ...equals] = root.children.filter((child) => child.flags.includes("t"));
  const ties = equals.filter((child) => child.relation === "=");
  const unsure = equals.filter((child) => child.relation !== "=");
  return [
    ...say`${who(root.turn, now)} plays move ${moveTo(chosen)}.`,
    ...(ties.length ? say` Just as good: ${listed(ties)}.` : []),
    ...(unsure.length ? say` No better, and perhaps worse: ${listed(unsure)}.` : []),
  ];
}

/** @param {Moment} now @returns {Piece[]} */
export function sentence(now) {
  const { kind, node, child = node } = now.search.steps[now.at];
  if (kind === "fold") return folding(node, child, now);
  if (kind === "cut") return cutting(node, child, now);
  return { enter: entering, leaf: scoring, return: returning }[kind](node, now);
}

/** Who the players are, and what the numbers mean. @param {Moment} now */
export function preamble({ search, negamax }) {
  const [first, second] = search.players;
  const scale = search.scale || `A score is ${negamax ? "that player" : "MAX"}'s points.`;
  if (!second) return `MAX (▲) is ${first}, who plays alone, and wants a high score. ${scale}`;
  const view = negamax
    ? `Negamax: a node's numbers are for the player to move there, ${first} (▲) or ${second} (▼).`
    : `MAX (▲) is ${first}, and wants a high score. MIN (▼) is ${second}, and wants a low one.`;
  return `${view} ${scale}`;
}
