// The search as data: its nodes, its steps, and what a node holds at any step.

/**
 * @typedef {object} Edge  One end of a window, and the node that set it.
 * @property {string} value
 * @property {TreeNode | null} from
 *
 * @typedef {object} TreeNode  A `Row` of page.py, linked up. Numbers are text, and are for MAX.
 * @property {number} id
 * @property {TreeNode | null} parent
 * @property {TreeNode[]} children  in the order of the search
 * @property {number} turn
 * @property {string} move
 * @property {string} probability
 * @property {string} role
 * @property {string} title
 * @property {string} board
 * @property {string} value
 * @property {string} relation
 * @property {string} meaning
 * @property {string} total
 * @property {string} flags
 * @property {Edge} alpha  on entering
 * @property {Edge} beta
 * @property {number} entered  the step at which it is entered, or pruned
 * @property {number} left  the step at which it returns
 *
 * @typedef {object} Step
 * @property {"enter" | "leaf" | "fold" | "cut" | "return"} kind
 * @property {TreeNode} node
 * @property {TreeNode} [child]  whose value is being taken in
 *
 * @typedef {object} Search
 * @property {TreeNode[]} nodes
 * @property {Step[]} steps
 * @property {string[]} players  only one, in a game for one
 * @property {string} scale  what the numbers mean, if the game says
 * @property {boolean} prune
 * @property {boolean} cutOnEqual
 * @property {boolean} mirrored
 * @property {boolean} lacksEstimate  so that an unfinished board counts as 0
 *
 * @typedef {{value: string, relation: string, guess: boolean}} Worth
 * @typedef {{search: Search, at: number, negamax: boolean}} Moment
 */

const FIELDS = 12;
const OPEN = { alpha: { value: "-∞", from: null }, beta: { value: "∞", from: null } };

/** @param {TreeNode} node */
export const isPruned = (node) => node.flags.includes("p");

/** @param {TreeNode} node */
export const isChoice = (node) => node.role === "MAX" || node.role === "MIN";

/** @param {string} json @returns {Search} */
export function readSearch(json) {
  const [[players, scale, prune, cutOnEqual, mirrored, lacksEstimate], texts, cells] =
    JSON.parse(json);
  /** @type {TreeNode[]} */
  const nodes = [];

  /** @param {TreeNode | null} parent @returns {TreeNode} */
  function read(parent) {
    const id = nodes.length;
    const [count, turn, ...places] = cells.slice(id * FIELDS, (id + 1) * FIELDS);
    const [move, probability, role, title, board, value, relation, meaning, total, flags] =
      places.map((/** @type {number} */ place) => texts[place]);
    const shown = { move, probability, role, title, board, value, relation, meaning, total };
    /** @type {TreeNode} */
    const node = { id, parent, children: [], turn, flags, entered: 0, left: 0, ...OPEN, ...shown };
    nodes.push(node);
    node.children = Array.from({ length: count }, () => read(node));
    return node;
  }

  return {
    nodes,
    steps: stepsOf(read(null)),
    players,
    scale,
    prune,
    cutOnEqual,
    mirrored,
    lacksEstimate,
  };
}

/** Number the steps, and hand each window down. @param {TreeNode} root */
function stepsOf(root) {
  /** @type {Step[]} */
  const steps = [];

  /** @param {TreeNode} node */
  function cutAway(node) {
    node.entered = node.left = steps.length - 1;
    node.children.forEach(cutAway);
  }

  /** @param {TreeNode} node */
  function visit(node) {
    node.entered = steps.length;
    steps.push({ kind: node.children.length ? "enter" : "leaf", node });
    const tried = node.children.filter((child) => !isPruned(child));
    let window = isChoice(node) ? { alpha: node.alpha, beta: node.beta } : OPEN;
    for (const child of tried) {
      Object.assign(child, window);
      visit(child);
      const cuts = node.flags.includes("c") && child === tried.at(-1);
      steps.push({ kind: cuts ? "cut" : "fold", node, child });
      window = narrowed(window, node, child);
    }
    node.children.filter(isPruned).forEach(cutAway);
    if (tried.length) steps.push({ kind: "return", node });
    node.left = steps.length - 1;
  }

  visit(root);
  return steps;
}

/** @param {{alpha: Edge, beta: Edge}} window @param {TreeNode} node @param {TreeNode} child */
function narrowed(window, node, child) {
  if (!child.flags.includes("n")) return window;
  return { ...window, [node.turn === 1 ? "alpha" : "beta"]: { value: child.value, from: node } };
}

/** The children that a node has taken in by now. @param {TreeNode} node @param {number} at */
const takenIn = (node, at) => node.children.filter((child) => !isPruned(child) && child.left < at);

/** @param {string} value */
const minus = (value) => {
  if (/^0(\.0*)?$/.test(value)) return value;
  return value.startsWith("-") ? value.slice(1) : `-${value}`;
};

/** Whose view a node's numbers are in: 1 for MAX's. @param {TreeNode} node @param {Moment} now */
export const side = (node, now) => (now.negamax ? node.turn : 1);

/** @param {Worth} worth @param {number} colour @returns {Worth} */
export function seenBy(worth, colour) {
  if (colour === 1) return worth;
  const relation = { "≤": "≥", "≥": "≤" }[worth.relation] ?? worth.relation;
  return { ...worth, value: minus(worth.value), relation };
}

/** What a node returned, for MAX. @param {TreeNode} node @returns {Worth} */
export const returned = (node) => ({
  value: node.value,
  relation: node.relation,
  guess: node.flags.includes("g"),
});

/** What a node holds now: its accumulator, or in the end its value. @param {TreeNode} node @param {Moment} now */
export function held(node, now) {
  if (now.at >= node.left) return seenBy(returned(node), side(node, now));
  const taken = takenIn(node, now.at);
  if (node.role === "DICE") {
    const guess = taken.some((child) => returned(child).guess);
    return seenBy({ value: taken.at(-1)?.total ?? "0", relation: "=", guess }, side(node, now));
  }
  const best = taken.findLast((child) => child.flags.includes("i"));
  const worst = { value: node.turn === 1 ? "-∞" : "∞", relation: "=", guess: false };
  return seenBy(best ? returned(best) : worst, side(node, now));
}

/** A node's window now. @param {TreeNode} node @param {Moment} now @returns {{alpha: Edge, beta: Edge}} */
export function windowOf(node, now) {
  const { alpha, beta } = takenIn(node, now.at).reduce(
    (window, child) => narrowed(window, node, child),
    { alpha: node.alpha, beta: node.beta },
  );
  if (side(node, now) === 1) return { alpha, beta };
  return {
    alpha: { ...beta, value: minus(beta.value) },
    beta: { ...alpha, value: minus(alpha.value) },
  };
}

/** The nodes from the root down to this one. @param {TreeNode} node @returns {TreeNode[]} */
export const lineage = (node) => (node.parent ? [...lineage(node.parent), node] : [node]);

/** The ancestor whose promise causes a step's cut-off. @param {Step} step */
export const sourceOf = ({ kind, node }) =>
  kind === "cut" ? (node.turn === 1 ? node.beta : node.alpha).from : null;

/** @param {Step} step */
export const prunes = ({ kind, node }) => kind === "cut" && node.children.some(isPruned);
