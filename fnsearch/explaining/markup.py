"""Markup as nested tuples, as in Clojure's Hiccup: `(tag, attributes, *children)`."""

from collections.abc import Mapping
from html import escape
from typing import Any, NamedTuple, TypeAlias

from pyrsistent import pmap

from fnsearch.text import printable

Element: TypeAlias = tuple[Any, ...]


class Raw(NamedTuple):
    """Text of our own, such as a script, that goes in unescaped."""

    text: str


def render(element: Element | str) -> str:
    """The element as XML or HTML. Every string stays text, whatever is in it.

    >>> render(("p", {"id": 1}, "a < b"))
    '<p id="1">a &lt; b</p>'
    """
    if isinstance(element, Raw):
        return element.text
    if isinstance(element, str):
        return escape(printable(element))
    tag, children = element[0], element[2:]
    attributes: Mapping[str, object] = element[1]
    written = "".join(f' {name}="{render(str(attributes[name]))}"' for name in sorted(attributes))
    inside = "".join(map(render, children))
    return f"<{tag}{written}>" if tag == "meta" else f"<{tag}{written}>{inside}</{tag}>"


def document(title: str, style: str, *body: Element) -> str:
    """A whole HTML page."""
    head: Element = (
        ("meta", pmap({"charset": "utf-8"})),
        ("meta", pmap({"name": "viewport", "content": "width=device-width, initial-scale=1"})),
        ("title", pmap(), title),
        ("style", pmap(), Raw(style)),
    )
    whole: Element = (
        "html",
        pmap({"lang": "en"}),
        ("head", pmap(), *head),
        ("body", pmap(), *body),
    )
    return f"<!DOCTYPE html>\n{render(whole)}\n"
