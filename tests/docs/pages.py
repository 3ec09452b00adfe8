"""The documentation's pages, and the fenced blocks in them."""

import re
from typing import NamedTuple

from tests.recorded import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- ([^\n]+) -->\n)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    source: str  # the comment before it, which says where it is copied from
    language: str
    text: str


def blocks(page):
    return [Block(*found) for found in BLOCK.findall(page.read_text(encoding="utf-8"))]


def pages_with(language):
    return [page for page in PAGES if any(block.language == language for block in blocks(page))]
