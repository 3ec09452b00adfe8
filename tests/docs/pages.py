"""The documentation's pages, and the fenced blocks in them."""

from typing import NamedTuple

from docs.site.pages import BLOCK, PAGES


class Block(NamedTuple):
    source: str  # the comment before it, which says where it is copied from
    language: str
    text: str


def blocks(page):
    return [Block(*found) for found in BLOCK.findall(page.read_text(encoding="utf-8"))]


def pages_with(language):
    return [page for page in PAGES if any(block.language == language for block in blocks(page))]


def examples_in(text):
    return "\n".join(block for _, language, block in BLOCK.findall(text) if language == "pycon")


def answer_of(page):
    """The examples that answer a chapter's exercise."""
    return examples_in(page.read_text(encoding="utf-8").partition("<details>")[2])
