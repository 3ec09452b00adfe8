"""The built-in assignments, which are tests, and their starters, which are learners' files.

Neither kind is held to the package's rule of no mutable state.
"""

from pathlib import Path

HERE = Path(__file__).parent

#: The chapters' assignments, in order.
CHAPTERS = (
    "trees",
    "the-post",
    "leaving-early",
    "the-post-finished",
    "the-pipeline",
    "remembering",
    "your-own-game",
    "properties",
    "dice",
    "fixed-points",
    "a-strong-player",
)
BUILT_IN = (*CHAPTERS, "cs50")


def assignment_file(name: str) -> Path:
    """The steps of a built-in assignment."""
    return HERE / "assignments" / f"{name.replace('-', '_')}.py"


def starter_file(chapter: str) -> Path:
    """The file to start a chapter from. Its name sorts in order, and can be imported."""
    return HERE / "starters" / f"ch{CHAPTERS.index(chapter) + 1:02}_{chapter.replace('-', '_')}.py"
