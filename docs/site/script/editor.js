// CodeMirror. It is loaded only when there is something to edit. Tab leaves it, as it should.

import { python } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";

/** @param {Element} parent @param {string} doc @param {(text: string) => void} changed */
export function editorIn(parent, doc, changed) {
  const extensions = [
    basicSetup,
    python(),
    indentUnit.of("    "),
    syntaxHighlighting(classHighlighter),
    EditorView.contentAttributes.of({ "aria-label": "Python code" }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged) changed(update.state.doc.toString());
    }),
  ];
  const view = new EditorView({ parent, doc, extensions });
  return {
    focus: () => view.focus(),
    /** @param {string} insert */
    replace: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    /** @param {number | null} line @param {string} message */
    blame(line, message) {
      const at = line && line <= view.state.doc.lines ? [view.state.doc.line(line)] : [];
      const severity = /** @type {const} */ ("error");
      view.dispatch(
        setDiagnostics(
          view.state,
          at.map(({ from, to }) => ({ from, to, severity, message })),
        ),
      );
    },
  };
}
