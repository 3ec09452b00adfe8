"""Something to watch during long work. It is on standard error, and only if that is a terminal."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import Timer
from typing import Any

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

from fnsearch.rules.game import Game
from fnsearch.rules.typevars import B, M
from fnsearch.rules.watching import Watcher

PATIENCE = 3  # seconds


def progress(*columns: Any) -> Progress:
    """A display that clears itself."""
    console = Console(stderr=True)
    return Progress(
        *columns,
        TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.file.isatty(),
    )


@contextmanager
def watching(game: Game[B, M], counting: str = "nodes", slow: str = "") -> Iterator[Game[B, M]]:
    """A spinner, and a copy of `game` whose work it counts. `slow` names the quicker way."""
    with progress(SpinnerColumn(), TextColumn("{task.description}")) as display:
        display.add_task("searching", total=None)
        (task,) = display.tasks

        def searching(count: int) -> bool:
            task.description = f"searching {count:,} {counting}"
            return True

        def solving(found: int, solved: int | None) -> bool:
            done = "found" if solved is None else f"solved {solved:,} of"
            task.description = f"{done} {found:,} boards"
            return True

        advice = f"This may take minutes. For a quicker answer, press Ctrl-C and add {slow}."
        timer = Timer(PATIENCE, display.console.print, (advice,), {"highlight": False})
        if slow and not display.disable:
            timer.start()
        try:
            yield replace(game, _watcher=Watcher(searching, solving))
        finally:
            timer.cancel()
