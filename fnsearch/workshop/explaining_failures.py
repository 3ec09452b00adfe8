"""Running `debug` on a learner's file, which has been loaded already."""

import random
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType
from typing import Any

from pyrsistent import freeze

from fnsearch.debugging.diagnosis import Diagnosis, diagnose
from fnsearch.debugging.example_call import Evaluate
from fnsearch.debugging.report import verdict
from fnsearch.laws.findings import try_call
from fnsearch.rules.limits import never

CS50_BOARD = '[["X", None, None], [None, "O", None], [None, None, None]]'
POST_BOARD = 'freeze({"size": 3, "board": [0, 4]})'


def diagnose_file(
    work: ModuleType,
    example: str,
    boards: Iterable[str] | None = None,
    before_call: Callable[[str], object] = never,
) -> Diagnosis:
    """Diagnose the search in a file. The runner gives it a `__reload__`, which runs it afresh."""
    folder = Path(work.__file__ or "").parent

    def load() -> Evaluate:
        names = vars(getattr(work, "__reload__", lambda: work)())
        names.setdefault("freeze", freeze)

        def evaluate(source: str) -> Any:
            before_call(source)
            random.seed(0)  # so that a random tie-break is the same when the call is traced
            return eval(source, names)

        return evaluate

    return diagnose(load, lambda file: Path(file).parent == folder, example, boards)


def cause_of_failure(work: ModuleType, example: str, boards: Iterable[str]) -> str:
    """What to add to a failed step: the calls and the cause, if they prove one on those boards."""
    found = try_call(diagnose_file, work, example, boards)
    is_proved = isinstance(found, Diagnosis) and found.finding and found.finding.cause
    return f"\n\n{verdict(found)}" if is_proved else ""
