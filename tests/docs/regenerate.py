"""`python -m tests.docs.regenerate` brings the docs' quoted source and pictures up to date."""

import ast
import difflib
import re
from textwrap import dedent

from docs.site.pages import BLOCK, PAGES, source_of
from fnsearch import explain
from fnsearch.games import SOLO_TREE, TREE
from tests.docs.pages import examples_in
from tests.recorded import ROOT


def marked(tree):
    """The tree with each inner node's own number as its name, since chapter 1 speaks of those."""
    name = f"marked {tree.value}" if tree.children and tree.value is not None else ""
    return tree._replace(name=name, children=tuple(map(marked, tree.children)))


PICTURES = {
    "one-player": (marked(SOLO_TREE.start.tree), SOLO_TREE),
    "two-players": (marked(TREE.start.tree), TREE),
    "cut-off": ([[3, 12, 8], [2, 4, 6], [14, 5, 2]], TREE),
}


def draughts():
    """Chapter 11's picture, as the chapter draws it, but without waiting for its matches."""
    chapter = examples_in(read("docs/course/11-a-strong-player.md")).splitlines(keepends=True)
    slow = next(n for n, line in enumerate(chapter) if "results = {" in line)
    last = next(n for n, line in enumerate(chapter) if "opened = " in line)
    names = {"explain": explain, "print": lambda *values: None}
    exec(source_of("".join(chapter[:slow] + chapter[last : last + 2])), names)
    return names["picture"]


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def quote(path, name=None):
    source = read(path)
    if name is None:
        return source
    if path.endswith(".clj"):
        namespace, function = name.split("/")
        section = source[source.index(f"(ns {namespace}") :]
        return re.search(rf"^\(defn {re.escape(function)}\s.*?\n(?=\n)", section, re.M | re.S)[0]
    functions = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef))
    *_, function = (node for node in functions if node.name == name)
    return dedent(ast.get_source_segment(source, function, padded=True)) + "\n"


def diff(*paths):
    before, after = (read(path).partition("__all__")[2].splitlines(True) for path in paths)
    lines = list(difflib.unified_diff(before, after, n=2))[3:]
    return "\n".join(line.rstrip() for line in lines if not line.startswith("@@")).strip() + "\n"


def refreshed(block):
    if block[1] is None:
        return block[0]
    command, *arguments = block[1].split()
    text = {"quote": quote, "diff": diff}[command](*arguments)
    return f"<!-- {block[1]} -->\n```{block[2]}\n{text}```"


def up_to_date():
    """What each generated file should hold."""
    pictures = {
        ROOT / "docs" / "pictures" / f"{name}.svg": explain(board, game=game).to_svg()
        for name, (board, game) in PICTURES.items()
    }
    pictures[ROOT / "docs" / "pictures" / "draughts.svg"] = draughts()
    return pictures | {page: BLOCK.sub(refreshed, read(page)) for page in PAGES}


if __name__ == "__main__":
    for path, text in up_to_date().items():
        path.write_text(text, encoding="utf-8")
