"""Markup as nested tuples, as in Clojure's Hiccup: `(tag, attributes, *children)`."""

from collections.abc import Mapping
from html import escape
from typing import Any, NamedTuple, TypeAlias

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
