import io
import sys

import pytest

from fnsearch.shell.commands import main


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run a command in an empty folder: its exit status, standard output and standard error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setattr(sys, "path", sys.path[:])

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["fnsearch", *arguments])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main(), *capsys.readouterr()

    return run


@pytest.fixture
def refusal(run):
    """The one line with which a command refuses."""

    def refusal(*arguments, **options):
        status, out, error = run(*arguments, **options)
        assert (status, out, len(error.splitlines())) == (2, "", 1), error
        return error

    return refusal
