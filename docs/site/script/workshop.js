// A chapter's workshop: the learner's file, and how far its steps have got.

import { downloadEverything } from "./backup.js";
import { button, download, element } from "./dom.js";
import { askShowing, isBusy } from "./status.js";
import { kept, keptUnder, PERISHABLE, SITE, UNSAVED } from "./storage.js";

/**
 * @typedef {{name: string, title: string, hint: string}} Step
 * @typedef {{message: string, line: number | null, printed: string}} Failure
 * @typedef {{passed: number, failure: Failure | null}} Result
 */

/** The files belong to the whole site, since one may import another. */
const FILES = `${SITE}workshop`;

/** @param {Step[]} steps @param {Result | null} result */
function stepList(steps, result) {
  return steps.map(({ title }, number) => {
    const isFailing = result?.failure && number === result.passed;
    const [className, sign] =
      number < (result?.passed ?? 0) ? ["passed", "✓"] : isFailing ? ["failed", "✗"] : ["", "·"];
    return element("li", { className }, `${sign} ${title}`);
  });
}

/** @param {Step[]} steps @param {Result | null} result */
function verdictOn(steps, result) {
  if (!result) return `${steps.length} steps. Write the first, and press Check.`;
  if (!result.failure) return `✓ That is right: all ${steps.length} steps pass.`;
  return `✗ Not yet: ${result.passed} of ${steps.length} steps pass.`;
}

/** @param {Step} step @param {Failure} failure */
function failureOf({ name }, { message, printed }) {
  return `FAILED ${name}\n${message}${printed && `\nThe last that it printed:\n${printed}`}`;
}

/** @param {HTMLElement} box */
export async function startWorkshop(box) {
  /** @type {{chapter: string, file: string, starter: string, steps: Step[]}} */
  const { chapter, file, starter, steps } = JSON.parse(box.dataset.workshop ?? "");
  const work = kept(file, FILES);
  const [lastResult, beforeReset] = ["result", "before a reset"].map((name) =>
    kept(`${file} ${name}`, `${FILES}-notes`),
  );
  let source = work.read() ?? starter;
  /** @type {Result | null} */
  let result = JSON.parse(lastResult.read() ?? "null");
  let undone = beforeReset.read();

  const [holder, status] = [element("div", {}), element("div", { className: "status" })];
  const list = element("ol", { className: "steps" });
  const verdict = element("p", { className: "verdict", ariaLive: "polite" });
  const transcript = element("pre", { className: "transcript" });
  const hint = element("p", { className: "hint", ariaLive: "polite" });
  const keeping = element("p", { className: "note" }, PERISHABLE);

  /** @param {Result | null} latest */
  function show(latest) {
    result = latest;
    lastResult.write(latest && JSON.stringify(latest));
    list.replaceChildren(...stepList(steps, result));
    verdict.textContent = verdictOn(steps, result);
    transcript.textContent = result?.failure ? failureOf(steps[result.passed], result.failure) : "";
    transcript.hidden = !result?.failure;
    hint.textContent = "";
    undo.hidden = undone === null;
  }

  async function check() {
    if (isBusy(status)) return;
    verdict.textContent = "";
    const files = { ...Object.fromEntries(keptUnder(FILES)), [file]: source };
    /** @type {Result | null} */
    const reply = await askShowing(status, "check", { chapter, files });
    if (!reply) return;
    show(reply);
    editor.blame(reply.failure?.line ?? null, reply.failure?.message ?? "");
  }

  function giveHint() {
    const step = steps[result?.passed ?? 0];
    hint.textContent = step ? `Hint, for “${step.title}”: ${step.hint}` : "There is no step left.";
  }

  /** @param {string} text  what the editor is to hold. What it held can be had back. */
  function swapFor(text) {
    if (text === source) return;
    undone = source === starter ? null : source;
    beforeReset.write(undone);
    editor.replace(text);
    show(null);
  }

  const undo = button("Bring back my work", () => swapFor(undone ?? source));
  const buttons = [
    button("Check", check, "primary"),
    button("Hint", giveHint),
    button("Reset", () => swapFor(starter)),
    undo,
    button("Download", () => download(file, source)),
    button("Download all my work", () =>
      downloadEverything({ files: [[`workshop/${file}`, source]] }),
    ),
  ];
  const { editorIn } = await import("./editor.js");
  box.append(
    element("div", {}, element("p", { className: "note" }, file), holder),
    element(
      "div",
      {},
      element("div", { className: "buttons" }, ...buttons, status),
      ...[verdict, transcript, hint, list, keeping],
    ),
  );
  const editor = editorIn(holder, source, (text) => {
    source = text;
    keeping.textContent = work.write(text) ? PERISHABLE : UNSAVED;
  });
  // Or an older tab would write its stale copy over the newer work.
  addEventListener("storage", () => {
    const latest = work.read();
    if (latest !== null && latest !== source) editor.replace(latest);
  });
  show(result);
}
