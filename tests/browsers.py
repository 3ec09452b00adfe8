"""The system's own Chromium, driven by Playwright."""

import shutil
from contextlib import contextmanager

import pytest

PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 800}


def installed(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]}")


@contextmanager
def chromium():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed("chromium", "chromium-browser"))
