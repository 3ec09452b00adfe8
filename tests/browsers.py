"""The system's own Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager

import pytest

PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 800}
#: Most tests end before it would pay to optimise Pyodide, which is half the work of starting it.
FRUGAL = ("--disable-gpu", "--js-flags=--wasm-tiering-budget=1000000000")


def installed(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]}")


@contextmanager
def chromium(flags=FRUGAL):
    """The headless shell is the same browser without its windows, and takes far less work."""
    program = installed("chromium-headless-shell", "chromium", "chromium-browser")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=list(flags))
