"""Files that a command writes."""

import csv
import io
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from fnsearch.errors import BadInputError
from fnsearch.text import printable, quoted


def output_path(output: str | None, *suffixes: str) -> Path | None:
    """The file that `-o` names, if it can be written, and its suffix says what to put in it."""
    if output is None:
        return None
    path, target = Path(output), Path(os.path.realpath(output))
    if path.suffix.lower() not in suffixes:
        endings = " or ".join(suffixes)
        raise BadInputError(f"cannot tell what to put in {quoted(output)}: end it in {endings}")
    with writing(path):  # find out now, and not after the work
        if target.is_file() or target.is_dir():
            target.open("a").close()
        if target.is_file() or not target.exists():
            TemporaryFile(dir=target.parent).close()
    return path


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInputError(
            f"cannot write {quoted(str(path))} ({error.strerror}): choose another place"
        ) from None


def write_whole(path: Path, text: str) -> None:
    """Write all of `text` or nothing, keeping the file's permissions and any links to it."""
    target = Path(os.path.realpath(path))
    with writing(path):
        if target.exists() and not target.is_file():
            target.write_text(text, encoding="utf-8", newline="")  # a device, or a pipe
            return
        with TemporaryDirectory(prefix=".fnsearch-", dir=target.parent) as private:
            draft = Path(private, "draft")
            draft.write_text(text, encoding="utf-8", newline="")
            if not target.exists():
                draft.replace(target)
            elif target.stat().st_nlink > 1 or not os.access(target, os.W_OK):
                shutil.copyfile(draft, target)  # a rename would part the links, or ignore the mode
            else:
                shutil.copymode(target, draft)
                draft.replace(target)


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a CSV file that a spreadsheet opens, and in which text stays text."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows([header, *([inert(cell) for cell in row] for row in rows)])
    write_whole(path, "\ufeff" + buffer.getvalue())  # without the mark, Excel guesses the encoding


def inert(cell: object) -> object:
    """Text that a spreadsheet would take for a formula gets an apostrophe in front."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
