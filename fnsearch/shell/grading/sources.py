"""What a learner's file says of itself. This goes by the text, since the file may not parse."""

import re
from pathlib import Path

from fnsearch.workshop import CHAPTERS, starter_file

STARTERS = {starter_file(chapter).name: chapter for chapter in CHAPTERS}


def text_of(file: Path) -> str:
    """Read a file as text, or give "" if it cannot be read."""
    try:
        return file.read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return ""


def declared_assignment(file: Path) -> str | None:
    """The assignment that a file is for: by its `ASSIGNMENT = "..."`, or else by its name."""
    said = re.search(r"""(?m)^ASSIGNMENT\s*(?::\s*str\s*)?=\s*(["'])(.+?)\1""", text_of(file))
    return said[2] if said else STARTERS.get(file.name)


def defined_names(file: Path) -> frozenset[str]:
    """The names that it defines at the top level."""
    found = re.findall(r"(?m)^(?:(?:def|class)\s+(\w+)|(\w+)\s*=(?!=))", text_of(file))
    return frozenset(defined or assigned for defined, assigned in found)


def required_names(assignment: Path) -> frozenset[str]:
    """The names that an assignment's steps take from the work."""
    text = text_of(assignment)
    works = "|".join({"work", *re.findall(r"def step_\w+\((\w+)", text)})
    return frozenset(re.findall(rf"""\b(?:{works})(?:\.|, *["'])(\w+)""", text))


def workshop_in(folder: Path) -> dict[str, list[Path]]:
    """The files in a folder that are for each chapter, in the chapters' order."""
    files = {
        file: declared_assignment(file)
        for file in sorted(folder.glob("*.py"))
        if file.name[0] != "."
    }
    return {chapter: [file for file in files if files[file] == chapter] for chapter in CHAPTERS}
