// The playground's controls. It knows no rules: it only asks the package, and shows the reply.

import { boardOf, scoresOf } from "./board.js";
import { element } from "./dom.js";
import { ask } from "./python.js";
import { linked, linkTo, STARTER, save, saved } from "./setting.js";

/** @typedef {import("./board.js").Position} Position */

const TREE = "[[3 12 8] [2 4 6] [14 5 2]]";

/** @param {HTMLElement} root */
export async function startPlayground(root) {
  /** @param {string} selector @returns {any} */
  const part = (selector) => root.querySelector(selector);
  const [form, stepping, frame] = [".setup", ".stepping", "iframe"].map(part);
  const setting = linked() ?? saved();
  // A link's rules do not replace the learner's own until the learner changes them.
  let ownRules = saved().rules;
  /** The rules that were last run by a click. Until then, none are. @type {string | null} */
  let running = null;
  /** The lengths that `setting.moves` had when the learner moved, to take back to. @type {number[]} */
  let turns = [];
  let asked = 0;
  /** @type {ReturnType<typeof import("./editor.js").editorIn> | null} */
  let editor = null;

  function keep() {
    save({ ...setting, rules: ownRules });
    if (setting.rules === ownRules) history.replaceState(null, "", location.pathname);
  }

  /** @param {string} name @param {object} options */
  async function request(name, options) {
    const { game, board, moves } = setting;
    const mine = ++asked;
    const rules = game === "own" ? running : "";
    const reply = await ask(part(".status"), name, { game, rules, board, moves, ...options });
    if (!reply || mine !== asked) return null;
    const { error = "", line = null, printed } = reply;
    part(".error").textContent = line ? `Line ${line}: ${error}` : error;
    Object.assign(part(".printed"), { textContent: printed, hidden: !printed });
    editor?.blame(line, error);
    return error ? null : reply;
  }

  /** @param {Position} position @param {boolean} isYours @param {string} news */
  function show(position, isYours, news) {
    const chosen = isYours ? play : null;
    part(".board").replaceChildren(boardOf(position, chosen));
    part(".moves").replaceChildren(...scoresOf(position, chosen));
    const mover = position.isRoll ? "The dice" : position.player;
    part(".turn").textContent =
      `${news} ${position.ending || `${mover} to move${isYours ? ": you" : ""}.`}`;
    form.board.placeholder = position.example
      ? `the opening, or such as ${position.example}`
      : "the opening";
  }

  /** Show the position, and let the engine and the dice move until it is the learner's turn. */
  async function advance(news = "", focusOn = "") {
    for (const each of root.querySelectorAll(".board button, .moves button"))
      each.toggleAttribute("disabled", true);
    keep();
    /** @type {Position | null} */
    const position = await request("position", { seed: Math.floor(Math.random() * 2 ** 32) });
    if (!position) return;
    const isYours = !position.isRoll && ["all", String(position.seat)].includes(setting.human);
    show(position, isYours, news);
    if (isYours || position.ending) {
      if (focusOn)
        (part(`${focusOn} button:enabled`) ?? part("[data-do=undo]")).focus({
          preventScroll: true,
        });
      return;
    }
    setting.moves.push(position.choice);
    const did = position.isRoll ? "The dice rolled" : `${position.player} played`;
    await advance(`${did} ${position.moves[position.choice].name}.`, focusOn);
  }

  /** @param {number} place */
  function play(place) {
    turns.push(setting.moves.length);
    setting.moves.push(place);
    const byKeyboard = part(":focus-visible")?.closest(".board, .moves");
    advance("", byKeyboard ? `.${byKeyboard.className}` : "");
  }

  async function undo() {
    if (!isReady() || !setting.moves.length) return;
    setting.moves.length = turns.pop() ?? (await lastTurn());
    advance();
  }

  /** After a reload, or from a link, ask where the learner last had the move. */
  async function lastTurn() {
    for (let length = setting.moves.length - 1; length > 0; length--) {
      const before = await request("position", { seed: 0, moves: setting.moves.slice(0, length) });
      if (!before || (!before.isRoll && ["all", String(before.seat)].includes(setting.human)))
        return length;
    }
    return 0;
  }

  const isReady = () => setting.game !== "own" || running !== null;

  async function setUp() {
    asked++;
    for (const name of /** @type {const} */ (["game", "board", "human"]))
      form[name].value = setting[name];
    for (const selector of [".board", ".moves", ".error", ".turn"])
      part(selector).replaceChildren();
    part(".rules").hidden = setting.game !== "own";
    frame.hidden = true;
    if (isReady()) advance();
    else part(".turn").textContent = "Read the rules, and then press “Run the rules”.";
    if (setting.game !== "own" || editor) return;
    const { editorIn } = await import("./editor.js");
    editor ??= editorIn(part(".editor"), setting.rules, (text) => {
      ownRules = setting.rules = text;
      setting.moves = running === null ? [] : setting.moves;
      keep();
    });
  }

  /** @param {Partial<import("./setting.js").Setting>} changes */
  function restart(changes) {
    Object.assign(setting, {
      board: form.board.value,
      human: form.human.value,
      moves: [],
      ...changes,
    });
    turns = [];
    keep();
    setUp();
  }

  const actions = {
    undo,
    run() {
      const isResumed = running === null;
      running = setting.rules;
      restart(isResumed ? { moves: setting.moves } : {});
    },
    starter: () => editor?.replace(STARTER),
    download() {
      const href = URL.createObjectURL(new Blob([setting.rules], { type: "text/x-python" }));
      element("a", { href, download: "rules.py" }).click();
    },
    share() {
      Object.assign(part(".link"), { value: linkTo(setting), hidden: false }).select();
      navigator.clipboard?.writeText(linkTo(setting)).catch(() => {}); // it is selected anyway
    },
  };
  for (const [name, act] of Object.entries(actions)) part(`[data-do=${name}]`).onclick = act;
  form.game.onchange = () => {
    const isTree = form.game.value.endsWith("TREE");
    stepping.depth.value = isTree ? "" : 3;
    restart({ game: form.game.value, board: isTree ? TREE : "" });
  };
  form.human.onchange = () => restart({ moves: setting.moves, board: setting.board });
  form.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    restart({});
  };
  stepping.onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const reply =
      isReady() && (await request("steps", { depth: Number(stepping.depth.value) || null }));
    if (reply) Object.assign(frame, { srcdoc: reply.html, hidden: false }).focus();
    (reply ? frame : part(".table")).scrollIntoView({ block: "nearest" });
  };
  addEventListener("hashchange", () => linked() && location.reload());
  if (![...form.game.options].some(({ value }) => value === setting.game))
    setting.game = "TIC_TAC_TOE";
  await setUp();
}
