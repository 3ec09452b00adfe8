// Asking Python from a course page, with progress and a Stop button in the meantime.

import { button, element } from "./dom.js";
import { ask, stop } from "./python.js";

/** @param {Element} status */
export const isBusy = (status) => status.querySelector("progress") !== null;

/** @param {Element} status  where to show progress @param {string} name @param {object} request
 * @param {(example: number) => (Node | string)[]} whileAt  what to add while an example above runs
 * @returns {Promise<any>} the reply; or null if there is none, and then `status` says why */
export async function askShowing(status, name, request, whileAt = () => []) {
  const [words, aside] = [element("span", {}, "Waiting"), element("span", {})];
  const bar = element("progress", { ariaLabel: "Python is working" });
  const stopping = button("Stop", () => stop());
  status.replaceChildren(bar, words, stopping, aside);
  const outcome = await ask(name, request, ({ progress, example }) => {
    words.textContent = `${progress}…`;
    aside.replaceChildren(...(example === undefined ? [] : whileAt(example)));
  }).outcome;
  status.replaceChildren(...("failure" in outcome ? [outcome.failure, aside] : []));
  return "reply" in outcome ? outcome.reply : null;
}
