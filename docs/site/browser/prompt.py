"""The course's examples, run as at the `>>>` prompt."""

import ast
import sys
from traceback import format_exception_only
from types import ModuleType

from docs.site.browser import host, printing

#: The examples that have been run, in order; the first error in each; and the names that they left.
session = {"ran": [], "errors": [], "names": {"__name__": "docs"}}


def run(earlier, example):
    """The transcript of `example`, and any error in each of the `earlier` ones.

    Those are run first, unless they have been.
    """
    if session["ran"] != earlier[: len(session["ran"])]:
        forget()
    for each in [*earlier[len(session["ran"]) :], example]:
        host.tell(len(session["ran"]))
        entries = execute(**each)
        session["ran"].append(each)
        session["errors"].append(next((entry["error"] for entry in entries if entry["error"]), ""))
    return {"entries": entries, "errors": session["errors"][:-1]}


def forget():
    session.update(ran=[], errors=[], names={"__name__": "docs"})
    for name in [name for name in sys.modules if name.startswith("docs.examples.")]:
        del sys.modules[name]


def execute(source, module=None):
    """An entry for each statement. An example that is a file also stands in for that module."""
    names = session["names"]
    if module:
        sys.modules[module] = ModuleType(module)
        names = vars(sys.modules[module])
    try:
        statements = ast.parse(source, "<example>").body
    except (SyntaxError, ValueError) as error:
        return [{"source": source.rstrip(), "output": "", "error": worded(error), "pictures": []}]
    lines, mode = source.splitlines(), "exec" if module else "single"
    return [entry(statement, lines, names, mode) for statement in statements]


def entry(statement, lines, names, mode):
    tree = ast.Module([statement], []) if mode == "exec" else ast.Interactive([statement])
    pictures = []

    def display(value):
        picture = (
            value
            if isinstance(value, str)
            else getattr(type(value), "_repr_svg_", None) and value._repr_svg_()
        )
        if picture and picture.startswith("<svg"):
            pictures.append(picture)
        elif value is not None:
            print(repr(value))

    def attempt():
        sys.displayhook = display
        try:
            exec(compile(tree, "<example>", mode), names)
        except BaseException as error:
            return worded(error)
        finally:
            sys.displayhook = sys.__displayhook__

    error, output = printing(attempt)
    first = min(each.lineno for each in (statement, *getattr(statement, "decorator_list", ())))
    source = "\n".join(lines[first - 1 : statement.end_lineno])
    return {"source": source, "output": output, "error": error or "", "pictures": pictures}


def worded(error):
    return "".join(format_exception_only(error))
