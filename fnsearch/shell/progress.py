"""Something to watch during long work. It is on standard error, and only if that is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer
from typing import Any

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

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
def searching(counting: str = "nodes", slow: str = "") -> Iterator[Callable[[int], None]]:
    """A spinner, and the function to tell of the count so far. `slow` names the quicker way."""
    with progress(SpinnerColumn(), TextColumn("searching {task.description}")) as display:
        display.add_task("", total=None)
        (task,) = display.tasks

        def watch(count: int) -> None:
            task.description = f"{count:,} {counting}"

        advice = f"This may take minutes. For a quicker answer, press Ctrl-C and add {slow}."
        timer = Timer(PATIENCE, display.console.print, (advice,), {"highlight": False})
        if slow and not display.disable:
            timer.start()
        try:
            yield watch
        finally:
            timer.cancel()
