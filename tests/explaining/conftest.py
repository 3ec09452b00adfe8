import pytest

from tests.browsers import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def opened(browser, tmp_path):
    """Open some HTML from disk. Nothing may go wrong in it, and it may fetch nothing."""
    trouble, pages = [], []

    def opened(html, address="", **options):
        file = tmp_path / f"{len(pages)}.html"
        file.write_text(html, encoding="utf-8")
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda ask: ask.url.startswith(file.as_uri()) or trouble.append(ask))
        page.goto(file.as_uri() + address)
        return page

    yield opened
    for page in pages:
        page.close()
    assert trouble == []
