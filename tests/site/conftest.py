import os
import subprocess
import sys
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.browsers import chromium, installed
from tests.recorded import ROOT, THOROUGH
from tests.site.tabs import ChromiumTab, FirefoxTab

PATIENCE = 120_000  # milliseconds


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A folder with a fresh build in it, under a sub-path."""
    pytest.importorskip("zensical")
    installed("npm")
    if not THOROUGH:
        pytest.skip("building the site fetches from npm: set FNSEARCH_THOROUGH=1")
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "site"
    with pytest.importorskip("filelock").FileLock(folder.with_suffix(".lock")):
        if not folder.exists():  # the first worker to get here builds it for them all
            command = [sys.executable, "-m", "docs.site", folder / "a" / "b"]
            subprocess.run(command, cwd=ROOT, check=True)
    return folder


@pytest.fixture
def broken():
    """The endings of the paths that the server is to fail on."""
    return set()


@pytest.fixture
def site(built, broken):
    """The address of the site, on a server that knows neither .mjs nor .wasm. Each test has a port
    of its own, and so empty storage."""

    class Plain(SimpleHTTPRequestHandler):
        extensions_map = dict.fromkeys((".mjs", ".wasm"), "application/octet-stream")

        def __init__(self, *arguments):
            super().__init__(*arguments, directory=built)

        def do_GET(self):
            if self.path.endswith(tuple(broken)):
                return self.send_error(503)
            if "/nowhere/" in self.path and self.path.endswith(".html"):
                self.path = "/a/b/404.html"
            return super().do_GET()

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Plain) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/a/b/"
        server.shutdown()


@contextmanager
def chromium_tab(site, folder):
    trouble = []
    with chromium() as browser:
        context = browser.new_context()
        own = (site.removesuffix("a/b/"), "blob:", "data:")
        context.on("request", lambda ask: ask.url.startswith(own) or trouble.append(ask.url))
        yield ChromiumTab(context, folder, trouble)
        browser.close()
    assert trouble == []


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    """One Firefox for a whole file of tests, since it takes seconds to start."""
    driver = pytest.importorskip("marionette_driver.marionette")
    browser = driver.Marionette(
        bin=installed("firefox-esr", "firefox"),
        gecko_log=str(tmp_path_factory.mktemp("firefox")),
        prefs={
            "browser.download.folderList": 2,
            "browser.download.alwaysOpenPanel": False,
            "javascript.options.wasm_lazy_tiering_level": 1,
        },
        **{"headless": True, "port": 0, "app": "fxdesktop"},
    )
    try:
        browser.start_session({"unhandledPromptBehavior": "ignore"})
        yield browser
    finally:
        browser.cleanup()


@contextmanager
def firefox_tab(firefox, folder):
    (home,) = firefox.window_handles
    firefox.set_pref("browser.download.dir", str(folder))
    try:
        yield FirefoxTab(firefox, folder)
    finally:
        for handle in set(firefox.window_handles) - {home}:
            firefox.switch_to_window(handle)
            firefox.close()
        firefox.switch_to_window(home)


@pytest.fixture(params=["chromium", "firefox"])
def tab(request, site, tmp_path):
    """An empty tab on a laptop, in each browser."""
    if request.param == "firefox":
        opening = firefox_tab(request.getfixturevalue("firefox"), tmp_path)
    else:
        opening = chromium_tab(site, tmp_path)
    with opening as opened:
        opened.resize(1280, 800)
        yield opened


@pytest.fixture
def visit(site):
    """Open a page in a fresh profile. Nothing may go wrong, or be fetched from anywhere else."""
    trouble = []

    def own(route):
        if route.request.url.startswith(site):
            route.continue_()
        else:
            trouble.append(route.request.url)
            route.abort()

    with chromium() as browser:

        def visit(path, **options):
            page = browser.new_context(**options).new_page()
            page.set_default_timeout(PATIENCE)
            page.context.route(lambda url: url.startswith("http"), own)
            page.on("pageerror", lambda error: trouble.append(error))
            page.on("response", lambda reply: reply.status < 400 or trouble.append(reply.url))
            page.goto(site + path.removeprefix(site))
            return page

        yield visit
        browser.close()
    assert trouble == []
