// The whole page, as a view of the state.

import { h } from "preact";
import { downloadEverything } from "../backup.js";
import { download } from "../dom.js";
import { PERISHABLE, UNSAVED } from "../storage.js";
import { linkTo } from "./drafts.js";
import {
  action,
  Editor,
  effect,
  faultView,
  labelled,
  options,
  textBox,
  withValue,
} from "./parts.js";
import { draftOf, GAMES, isStale, isTree, isYours, LEVELS, sittingOf } from "./state.js";
import { movesView, statusView, storyView, tableView } from "./table.js";
import { add, edit, newGame, open, remove, run, seat, set, stepThrough } from "./update.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./state.js").Draft} Draft
 * @typedef {(update: import("./update.js").Update) => void} Dispatch
 */

const FOREIGN =
  "These rules came from a link. To run them is to run somebody's code, so read them first.";
const TREES =
  "A list is a node, and a number is a leaf. MAX starts, and the players alternate. " +
  'For MIN, write {:min [3 5]}; for a name, {:name "B" :max [3 5]}; and for dice, ' +
  "{:chance [2 8] :odds [1/4 3/4]}.";

/** @param {Dispatch} dispatch @param {import("./update.js").Update} update */
const submitting = (dispatch, update) => (/** @type {Event} */ event) => {
  event.preventDefault();
  dispatch(update);
};

/** @param {State} state @param {Draft[]} starters @param {Dispatch} dispatch */
function menu(state, starters, dispatch) {
  const drafts = Object.entries(state.drafts).filter(([id]) => !Object.hasOwn(GAMES, id));
  /** @param {boolean} trees @returns {[string, string][]} */
  const fresh = (trees) =>
    starters.flatMap((each, n) =>
      isTree(each) === trees ? [[`new-${n}`, `New: ${each.name}`]] : [],
    );
  /** @type {[string, [string, string][]][]} */
  const groups = [
    ["Your drafts", drafts.sort().map(([id, { name }]) => [id, name || "Untitled"])],
    ["Your own rules", fresh(false)],
    ["A tree that you type", fresh(true)],
    ["Games", Object.entries(GAMES)],
  ];
  const onChange = withValue((id) =>
    dispatch(id.startsWith("new-") ? add(starters[Number(id.slice(4))]) : open(id)),
  );
  return h(
    "select",
    { name: "game", value: state.id, onChange },
    ...groups.map(([label, pairs]) => pairs.length > 0 && h("optgroup", { label }, options(pairs))),
  );
}

/** @param {State} state @param {Draft[]} starters @param {Dispatch} dispatch */
function setUpView(state, starters, dispatch) {
  const [draft, sitting] = [draftOf(state), sittingOf(state)];
  const seats = Object.entries(state.position?.players ?? ["first", "second"]);
  /** @param {"human" | "level"} name @param {[string, string][]} pairs */
  function choice(name, pairs) {
    const onChange = withValue((value) => dispatch(seat({ [name]: value })));
    return h("select", { name, value: sitting[name], onChange }, options(pairs));
  }
  const levels = Object.keys(LEVELS).map((name) => /** @type {[string, string]} */ ([name, name]));
  const hasEngine = seats.length > 1 || !isYours(state, 0);
  const example = state.position?.example;
  const board = h("input", {
    ...{ name: "board", value: draft.board, spellcheck: false, autocomplete: "off" },
    placeholder: example ? `such as ${example}` : "the opening",
    onInput: withValue((text) => dispatch(edit({ board: text }))),
  });
  return h(
    "form",
    { class: "setup", onSubmit: submitting(dispatch, newGame) },
    labelled("Game", menu(state, starters, dispatch)),
    hasEngine && labelled("You play", choice("human", [...seats, ["all", "every side"]])),
    hasEngine && labelled("Engine", choice("level", levels)),
    !isTree(draft) && labelled("Starting board", board, "wide"),
    h("button", {}, "New game"),
  );
}

/** @param {State} state */
function lawsView({ laws }) {
  if (!laws) return null;
  if ("error" in laws) return faultView({ ...laws, error: `check_game: ${laws.error}` });
  return h("p", { class: "laws" }, `✓ check_game ${laws.verdict}.`);
}

/** @param {State} state @param {Dispatch} dispatch */
function editorView(state, dispatch) {
  const draft = draftOf(state);
  const { laws } = state;
  const fault = isStale(state) ? null : (state.fault ?? (laws && "error" in laws ? laws : null));
  /** @param {string} rules */
  const changed = (rules) => dispatch(edit({ rules }));
  const start = isTree(draft)
    ? action("Prune this tree", dispatch, stepThrough, { class: "primary" })
    : action("Run", dispatch, run, { class: "primary" });
  return h(
    "section",
    { class: "rules", "aria-label": "Your draft" },
    h(
      "div",
      { class: "buttons" },
      start,
      h("input", {
        ...{ name: "name", "aria-label": "The draft's name", value: draft.name },
        onInput: withValue((name) => dispatch(edit({ name }))),
      }),
      !isTree(draft) && effect("Download", () => download("rules.py", draft.rules)),
      deleting(state, dispatch),
    ),
    draft.isForeign && !state.ran && h("p", { class: "warning" }, FOREIGN),
    isTree(draft)
      ? textBox("The tree", draft.board, (board) => dispatch(edit({ board })))
      : h(Editor, { key: state.id, text: draft.rules, fault, changed }),
    isTree(draft) ? h("p", { class: "note" }, TREES) : lawsView(state),
  );
}

/** @param {State} state @param {Dispatch} dispatch */
const deleting = (state, dispatch) =>
  effect("Delete", () => confirm(`Delete “${draftOf(state).name}” for good?`) && dispatch(remove));

/** @param {State} state @param {Dispatch} dispatch */
function stepsView(state, dispatch) {
  const { steps } = state;
  const depth = h("input", {
    ...{ name: "depth", type: "number", min: 1, max: 100, placeholder: "all", value: state.depth },
    onInput: withValue((text) => dispatch(set({ depth: text }))),
  });
  const frame = { sandbox: "allow-scripts", title: "Alpha-beta, step by step" };
  return h(
    "section",
    { class: "steps", "aria-label": "The search" },
    h(
      "form",
      { onSubmit: submitting(dispatch, stepThrough) },
      h("button", { class: "primary" }, "Step through the search"),
      labelled("Plies to look ahead ", depth),
    ),
    steps && "depth" in steps && statusView(state, dispatch),
    steps && "error" in steps && steps.error !== state.fault?.error && faultView(steps),
    steps && "html" in steps && h("iframe", { ...frame, srcdoc: steps.html }),
  );
}

/** @param {State} state @param {Dispatch} dispatch */
function keepingView(state, dispatch) {
  function share() {
    dispatch(set({ isSharing: true }));
    const copying = navigator.clipboard?.writeText(linkTo(state));
    const done = () => dispatch(set({ copied: linkTo(state) }));
    copying?.then(done, () => {}); // it is shown anyway
  }
  const link = { class: "link", readOnly: true, "aria-label": "A link to this position" };
  const isABuiltInDraft =
    Object.hasOwn(GAMES, draftOf(state).game) && !Object.hasOwn(GAMES, state.id);
  return h(
    "div",
    { class: "buttons" },
    effect("Copy a link", share),
    state.isSharing && state.copied === linkTo(state) && h("span", { role: "status" }, "Copied."),
    effect("Download all my work", () => downloadEverything({ drafts: state.drafts })),
    isABuiltInDraft && deleting(state, dispatch),
    h("span", { class: "note" }, PERISHABLE),
    state.isSharing && h("input", { ...link, value: linkTo(state) }),
  );
}

/** The shortest way from a built-in game to a draft. @param {Draft[]} starters @param {Dispatch} dispatch */
function invitation(starters, dispatch) {
  const [[rules], [tree]] = [starters, starters.filter(isTree)];
  return h(
    "div",
    { class: "buttons" },
    action("Write your own rules", dispatch, add(rules)),
    action("Type an exam tree", dispatch, add(tree)),
  );
}

/** @param {State} state @param {Draft[]} starters @param {Dispatch} dispatch */
export function view(state, starters, dispatch) {
  const [draft, { position }] = [draftOf(state), state];
  const hasEditor = draft.game === "own" || isTree(draft);
  const stale = "This game is from before your last edit. Running the edit starts a new one.";
  return h(
    "div",
    {},
    setUpView(state, starters, dispatch),
    !state.isSaved && h("p", { class: "warning", role: "alert" }, UNSAVED),
    h(
      "div",
      { class: hasEditor ? "panes with-editor" : "panes" },
      hasEditor && editorView(state, dispatch),
      h(
        "div",
        { class: "game" },
        isStale(state) && h("p", { class: "stale note" }, stale),
        tableView(state, dispatch),
        position && movesView(state, position, dispatch),
        position && storyView(state, position, dispatch),
      ),
    ),
    stepsView(state, dispatch),
    !hasEditor && invitation(starters, dispatch),
    keepingView(state, dispatch),
  );
}
