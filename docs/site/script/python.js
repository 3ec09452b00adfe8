// Asking the worker, one thing at a time, with progress and a Stop button in the meantime.

import { button, element } from "./dom.js";

/** @type {Worker | null} */
let worker = null;
/** @type {((why: string) => void) | null} */
let giveUp = null;
let queue = Promise.resolve();

/** Only ending the worker can stop it: static hosts do not send the headers for an interrupt. */
export function stop(why = "Stopped.") {
  if (!giveUp) return;
  worker?.terminate();
  worker = null;
  giveUp(why);
}

/** @param {Element} status  where to show progress @param {string} name @param {object} request
 * @returns {Promise<any>} the reply; or null if there is none, and then `status` says why */
export function ask(status, name, request) {
  const words = element("span", {}, "Waiting");
  const bar = element("progress", { ariaLabel: "Python is working" });
  status.replaceChildren(
    bar,
    words,
    button("Stop", () => stop()),
  );
  const reply = queue.then(
    () =>
      new Promise((resolve) => {
        /** @param {unknown} value @param {string[]} why */
        const finish = (value, ...why) => {
          giveUp = null;
          if (status.contains(words)) status.replaceChildren(...why);
          resolve(value);
        };
        giveUp = (why) => finish(null, why);
        worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
        worker.onerror = () => stop("Python could not start. The site must come from a server.");
        worker.onmessage = ({ data }) => {
          if (data.progress) words.textContent = `${data.progress}…`;
          else if (data.reply) finish(JSON.parse(data.reply));
          else stop(`Python failed: ${data.broken}`);
        };
        worker.postMessage({ name, request: JSON.stringify(request) });
      }),
  );
  queue = reply;
  return reply;
}
