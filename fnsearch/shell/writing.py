"""Files that a command writes."""

import os
from contextlib import suppress
from pathlib import Path

from fnsearch.errors import BadInputError
from fnsearch.text import quoted


def output_path(output: str | None, *suffixes: str) -> Path | None:
    """The file that `-o` names, if its suffix says what to put in it."""
    if output is not None and Path(output).suffix.lower() not in suffixes:
        endings = " or ".join(suffixes)
        raise BadInputError(f"cannot tell what to put in {quoted(output)}: end it in {endings}")
    return None if output is None else Path(output)


def write_whole(path: Path, text: str) -> None:
    """Write all of `text` or nothing: it goes to a file alongside, which is then renamed."""
    draft = path.with_name(f".fnsearch-{os.getpid()}.tmp")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise BadInputError(
            f"cannot write {quoted(str(path))} ({error.strerror}): choose another place"
        ) from None
    finally:
        with suppress(OSError):
            draft.unlink()
