// A chapter's workshop: the learner's file, and how far its steps have got.

import { downloadEverything } from "./backup.js";
import { button, download, element } from "./dom.js";
import { FILES, lastResult, showProgress } from "./progress.js";
import { askShowing, isBusy } from "./status.js";
import { kept, keptUnder, PERISHABLE, parsed, setAside, UNSAVED } from "./storage.js";

/**
 * @typedef {{name: string, title: string, hint: string}} Step
 * @typedef {{message: string, line: number | null, printed: string}} Failure
 * @typedef {{passed: number, failure: Failure | null, judged?: string}} Result
 */

/** @param {Step[]} steps @param {Result | null} result */
function stepList(steps, result) {
  return steps.map(({ title }, number) => {
    const isFailing = result?.failure && number === result.passed;
    const [className, sign] =
      number < (result?.passed ?? 0) ? ["passed", "✓"] : isFailing ? ["failed", "✗"] : ["", "·"];
    return element("li", { className }, `${sign} ${title}`);
  });
}

/** A verdict belongs to the text that it judged.
 * @param {Step[]} steps @param {Result | null} result @param {string} source */
function verdictOn(steps, result, source) {
  if (!result) return `${steps.length} steps. Write the first, and press Check.`;
  if (result.judged !== source) return "This text has not been checked. Press Check.";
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
  const [checked, aside] = [lastResult(file), setAside(file, FILES, starter)];
  let source = work.read() ?? starter;
  /** @type {Result | null} */
  let result = parsed(checked.read());

  const [holder, status] = [element("div", {}), element("div", { className: "status" })];
  const list = element("ol", { className: "steps" });
  const verdict = element("p", { className: "verdict", ariaLive: "polite" });
  const transcript = element("pre", { className: "transcript" });
  const printed = element("pre", { className: "printed", hidden: true, ariaLive: "polite" });
  const hint = element("p", { className: "hint", ariaLive: "polite" });
  const keeping = element("p", { className: "note" }, PERISHABLE);

  /** A failure stays on show while it is being mended. A pass does not outlast its text. */
  function show() {
    const standing = result?.failure || result?.judged === source ? result : null;
    list.replaceChildren(...stepList(steps, standing));
    verdict.textContent = verdictOn(steps, result, source);
    transcript.textContent = result?.failure ? failureOf(steps[result.passed], result.failure) : "";
    transcript.hidden = !result?.failure;
    undo.hidden = aside.count() === 0;
    showProgress();
  }

  /** @param {Result | null} latest */
  function record(latest) {
    result = latest;
    checked.write(latest && JSON.stringify(latest));
    hint.textContent = "";
    printed.hidden = true;
    show();
  }

  /** @param {string} name  "check", or "run_file" */
  function askAbout(name) {
    const files = { ...Object.fromEntries(keptUnder(FILES)), [file]: source };
    return isBusy(status) ? null : askShowing(status, name, { chapter, files });
  }

  async function check() {
    if (!isBusy(status)) verdict.textContent = "";
    const judged = source;
    /** @type {Result | null} */
    const reply = await askAbout("check");
    if (!reply) return;
    record({ ...reply, judged });
    editor.blame(reply.failure?.line ?? null, reply.failure?.message ?? "");
  }

  async function run() {
    /** @type {{printed: string} | null} */
    const reply = await askAbout("run_file");
    if (!reply) return;
    printed.textContent = reply.printed || "It ran, and printed nothing.";
    printed.hidden = false;
  }

  function giveHint() {
    const step = steps[result?.passed ?? 0];
    hint.textContent = step ? `Hint, for “${step.title}”: ${step.hint}` : "There is no step left.";
  }

  /** @param {string} text */
  function startAgainFrom(text) {
    editor.replace(text);
    record(null);
  }

  function reset() {
    aside.add(source);
    startAgainFrom(starter);
  }

  const undo = button("Bring back my work", () => startAgainFrom(aside.swap(source)));
  const buttons = [
    button("Check", check, "primary"),
    button("Run", run),
    button("Hint", giveHint),
    button("Reset", reset),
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
      ...[printed, verdict, transcript, hint, list, keeping],
    ),
  );
  const editor = editorIn(holder, source, (text) => {
    source = text;
    keeping.textContent = work.write(text) ? PERISHABLE : UNSAVED;
    show();
  });
  // Follow another tab's typing, and never write it back: by then that tab may have typed more.
  addEventListener("storage", () => {
    source = work.read() ?? source;
    result = parsed(checked.read());
    editor.follow(source);
    show();
  });
  show();
}
