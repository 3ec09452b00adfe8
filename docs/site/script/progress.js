// How far the learner has got: a tick in the list of chapters, and a link to go on.

import { kept, parsed, SITE } from "./storage.js";

/** The files belong to the whole site, since one may import another. */
export const FILES = `${SITE}workshop`;

/** What the last check of a file found, and the text that it judged. @param {string} file */
export const lastResult = (file) => kept(`${file} result`, `${FILES}-notes`);

/** @param {HTMLAnchorElement} link @returns {"done" | "begun" | "new" | null} null if it is no chapter */
function stateOf(link) {
  const [, number, name] = /course\/(\d+)-([\w-]+)\.html$/.exec(link.href) ?? [];
  if (!name) return null;
  const file = `ch${number.padStart(2, "0")}_${name.replaceAll("-", "_")}.py`;
  const [text, result] = [kept(file, FILES).read(), parsed(lastResult(file).read())];
  if (text === null) return "new";
  // Format 2 did not keep the text that was judged.
  return result && !result.failure && (result.judged ?? text) === text ? "done" : "begun";
}

export function showProgress() {
  const links = [...document.querySelectorAll(".md-nav--primary a.md-nav__link")]
    .filter((link) => link instanceof HTMLAnchorElement)
    .filter(stateOf);
  for (const link of links) link.dataset.progress = stateOf(link) ?? "";
  const latest = links.findLastIndex((link) => stateOf(link) !== "new");
  const next = links.slice(Math.max(latest, 0)).find((link) => stateOf(link) !== "done");
  const start = document.querySelector("a.start");
  if (latest >= 0 && next && start instanceof HTMLAnchorElement) {
    start.href = next.href;
    start.textContent = `Go on with ${next.textContent?.trim()}`;
  }
}
