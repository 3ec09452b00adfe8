// The cards as SVG. Text only ever goes in as text.

import { headline, LABEL, LINE, PADDING, shortened, widthOf } from "./layout.js";
import { isPruned, lineage, sourceOf, windowOf } from "./search.js";
import { comparison } from "./words.js";

/**
 * @typedef {import("./layout.js").Card} Card
 * @typedef {import("./search.js").Moment} Moment
 * @typedef {Record<string, string | number>} Attributes
 */

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {(Node | string)[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @param {string} name @param {string} text */
const field = (name, text) => svg("tspan", { "data-field": name }, text);

/** @param {Card} card @param {Moment} now */
function stateOf({ node }, now) {
  const step = now.search.steps[now.at];
  const isLast = now.at === now.search.steps.length - 1;
  const states = {
    ahead: now.at < node.entered,
    pruned: now.at >= node.entered && isPruned(node),
    path: lineage(step.node).includes(node),
    here: node === step.node,
    offered: node === step.child,
    source: node === sourceOf(step),
    best: isLast && node.flags.includes("b"),
  };
  return Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : []));
}

/** @param {Card} card @param {Moment} now @param {string[]} state */
function face(card, now, state) {
  const { node, x, y, width, height } = card;
  const { sign, value } = headline(node, now);
  const glyph = { MAX: "▲ ", MIN: "▼ ", DICE: "● " }[node.role];
  const { alpha, beta } = windowOf(node, now);
  const isKnown = !state.includes("ahead") && !isPruned(node);
  /** @type {[string, (Node | string)[]][]} */
  const lines = [
    [
      "headline",
      [
        glyph ? svg("tspan", { class: node.role }, glyph) : "",
        field("sign", sign),
        field("value", value),
      ],
    ],
  ];
  if (node.title) lines.unshift(["title", [node.title]]);
  if (card.windowed) {
    lines.push(["window", isKnown ? ["α=", field("alpha", alpha.value)] : []]);
    lines.push(["window", isKnown ? ["β=", field("beta", beta.value)] : []]);
  }
  const baseline = (/** @type {number} */ row) => y + PADDING + LINE * (row + 1) - 4;
  const boardLeft = x - Math.max(0, ...card.board.map(widthOf)) / 2;
  const box = { x: x - width / 2, y, width, height, rx: 6 };
  return [
    ...(card.folded ? [svg("rect", { ...box, x: box.x + 3, y: y + 4, class: "pile" })] : []),
    svg("rect", { ...box, class: "face" }),
    ...lines.map(([kind, parts], row) =>
      svg("text", { x, y: baseline(row), class: kind }, ...parts),
    ),
    ...card.board.map((text, row) =>
      svg("text", { x: boardLeft, y: baseline(lines.length + row), class: "board" }, text),
    ),
  ];
}

/** The move's name, the odds of a roll, and the count of hidden siblings. @param {Card} card */
function labels({ node, x, y, width, before, after }) {
  /** @param {number | undefined} count @param {number} way */
  const more = (count, way) =>
    count
      ? [svg("text", { x: x + way * (width / 2 + 22), y: y + LINE, class: "move" }, `+${count}`)]
      : [];
  const odds = svg(
    "text",
    { x, y: y - 4 - LABEL, class: "move" },
    "p=",
    field("probability", node.probability),
  );
  return [
    svg("text", { x, y: y - 4, class: "move" }, shortened(node.move)),
    ...(node.probability ? [odds] : []),
    ...more(before, -1),
    ...more(after, 1),
  ];
}

/** @param {Card} card @param {Card} parent @param {string[]} state */
function branch(card, parent, state) {
  const [x1, y1] = [parent.x, parent.y + parent.height];
  const [x2, y2] = [card.x, card.y - (card.node.probability ? 2 : 1) * LABEL];
  const middle = Math.max((y1 + y2) / 2, y2 - 22);
  const line = svg("path", {
    d: `M${x1} ${y1}V${2 * middle - y2}C${x1} ${middle} ${x2} ${middle} ${x2} ${y2}`,
  });
  const isCut = state.includes("pruned") && !isPruned(parent.node);
  const cross = svg("path", { d: `M${x2 - 5} ${y2 - 9}l10 10m0 -10l-10 10`, class: "cross" });
  return svg("g", { class: ["branch", ...state].join(" ") }, line, ...(isCut ? [cross] : []));
}

/** A tag under a card. @param {Card} card @param {string} text @param {string} kind */
function tag({ x, y, height }, text, kind) {
  const width = widthOf(text) + 12;
  const pill = svg("rect", { x: x - width / 2, y: y + height - 3, width, height: 19, rx: 9 });
  return svg("g", { class: `tag ${kind}` }, pill, svg("text", { x, y: y + height + 11 }, text));
}

/** @param {Card[]} cards @param {Moment} now */
export function drawn(cards, now) {
  const byNode = new Map(cards.map((card) => [card.node, card]));
  const step = now.search.steps[now.at];
  const [branches, faces, tags] = [svg("g", {}), svg("g", {}), svg("g", {})];
  for (const card of cards) {
    const state = stateOf(card, now);
    const above = lineage(card.node).findLast((each) => each !== card.node && byNode.has(each));
    const parent = above && byNode.get(above);
    const far = above === card.node.parent ? [] : ["far"];
    if (parent) branches.append(branch(card, parent, [...state, ...far]));
    const name = card.node.parent ? `Go to move ${card.node.move}` : "Go to the root";
    const attributes = {
      "data-node": card.node.id,
      tabindex: 0,
      role: "button",
      "aria-label": name,
    };
    faces.append(
      svg(
        "g",
        { class: ["card", ...state].join(" "), ...attributes },
        ...labels(card),
        ...face(card, now, state),
      ),
    );
    if (state.includes("here") && step.kind === "cut")
      tags.append(tag(card, comparison(card.node, now).text, "cut"));
    if (state.includes("source")) tags.append(tag(card, "set here", "from"));
  }
  return [branches, faces, tags];
}
