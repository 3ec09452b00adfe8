"""A search for a public name should find its entry first, but those are rows, not headings."""

import json
import re
from html import escape

from docs.site.pages import DOCS
from fnsearch import __all__ as core
from fnsearch import clock, games, laws, trees

NAMES = (*core, *clock.__all__, *games.__all__, *laws.__all__, *trees.__all__)


def entry(name, sections):
    """Where the API page has a name: the row or the paragraph that opens with it, or else any."""
    word = rf"`{re.escape(name)}[`(]"
    for pattern in (rf"^\| {word}.*", rf"^{word}(.+\n)*", rf"^.*{word}.*"):
        for anchor, text in sections:
            if found := re.search(pattern, text, re.MULTILINE):
                lead = ": ".join(found[0].split(" | ")[:2])
                words = escape(re.sub(r"[`|]|\]\([^)]*\)|\[", "", lead).strip(), quote=False)
                location = f"docs/api.html#{anchor}"
                return {"location": location, "level": 2, "title": name, "text": f"<p>{words}</p>"}
    raise LookupError(f"the API page does not have {name}")


def add_names(path):
    """Put an entry for each name at the head of the generator's index."""
    page = (DOCS / "api.md").read_text(encoding="utf-8")
    _, *parts = re.split(r"^#+ (.*)\n", page, flags=re.MULTILINE)
    anchors = (heading.lower().replace(" ", "-") for heading in parts[::2])
    sections = list(zip(anchors, parts[1::2], strict=True))
    index = json.loads(path.read_text(encoding="utf-8"))
    named = [entry(name, sections) | {"path": ["API", name], "tags": []} for name in NAMES]
    path.write_text(json.dumps(index | {"items": named + index["items"]}), encoding="utf-8")
