// The small pieces that the views are made of.

import { h } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

/** A button. @param {import("preact").ComponentChildren} words @param {import("./view.js").Dispatch} dispatch
 * @param {import("./update.js").Update} update @param {object} more */
export const action = (words, dispatch, update, more = {}) =>
  effect(words, () => dispatch(update), more);

/** A button that leaves the state alone. @param {import("preact").ComponentChildren} words
 * @param {() => void} onClick @param {object} more */
export const effect = (words, onClick, more = {}) =>
  h("button", { type: "button", onClick, ...more }, words);

/** @param {string} words @param {import("preact").ComponentChildren} control */
export const labelled = (words, control, className = "") =>
  h("label", { class: className }, words, control);

/** A handler of what a control now holds. @param {(value: string) => void} f */
export const withValue = (f) => (/** @type {Event} */ event) =>
  f(/** @type {HTMLInputElement} */ (event.target).value);

/** @param {[value: string, words: string][]} pairs */
export const options = (pairs) => pairs.map(([value, words]) => h("option", { value }, words));

/** @param {import("./state.js").Fault | null} fault */
export const faultView = (fault) =>
  fault &&
  h(
    "p",
    { class: "error", role: "alert" },
    (fault.line ? `Line ${fault.line}: ` : "") + fault.error,
  );

/** CodeMirror, kept in step with `text`; or if that cannot be fetched, a plain box.
 * @param {{text: string, fault: import("./state.js").Fault | null, changed: (text: string) => void}} latest */
export function Editor(latest) {
  const [holder, now] = [useRef(/** @type {HTMLDivElement | null} */ (null)), useRef(latest)];
  const [editor, setEditor] = useState(
    /** @type {ReturnType<typeof import("../editor.js").editorIn> | "plain" | null} */ (null),
  );
  now.current = latest;
  useEffect(() => {
    import("../editor.js").then(
      ({ editorIn }) =>
        holder.current &&
        setEditor(editorIn(holder.current, now.current.text, (text) => now.current.changed(text))),
      () => setEditor("plain"),
    );
  }, []);
  const live = editor === "plain" ? null : editor;
  // At once: an effect that is put off would bring back the text from before the next key.
  useLayoutEffect(() => live?.follow(latest.text), [live, latest.text]);
  useEffect(
    () => live?.blame(latest.fault?.line ?? null, latest.fault?.error ?? ""),
    [live, latest.fault],
  );
  if (editor !== "plain") return h("div", { class: "editor", ref: holder });
  return textBox("Python code", latest.text, latest.changed);
}

/** @param {string} label @param {string} value @param {(text: string) => void} changed */
export const textBox = (label, value, changed) =>
  h("textarea", {
    ...{ class: "editor", "aria-label": label, value, onInput: withValue(changed) },
    ...{ spellcheck: false, autocapitalize: /** @type {const} */ ("off") },
  });
