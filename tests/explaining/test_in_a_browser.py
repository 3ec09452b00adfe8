import shutil
from itertools import combinations
from random import Random

import pytest

from fnsearch import explain
from fnsearch.games import KALAH, TREE
from tests.example_games import NAMES

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not installed")

TEXT_BOXES = """() => [...document.querySelectorAll("svg text")]
    .map(text => text.getBoundingClientRect())
    .filter(box => box.width > 0).map(box => box.toJSON())"""


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser):
    page, trouble = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: trouble.append(request))
    yield page
    assert trouble == []


def test_the_page_steps_by_button_and_by_key(page):
    page.set_content(explain([[3, 5], [2, 9]], game=TREE).to_html())
    pruned = page.locator("[data-node='root.1.1']")
    assert "accumulator starts at -∞" in page.inner_text("#story")
    page.keyboard.press("ArrowLeft")
    page.click("#forward")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#count") == "Step 3 of 14"
    assert page.inner_text("#story") == "After 0 → 0, the game is over, and is worth 3."
    for _ in range(8):
        assert not pruned.is_visible()
        page.keyboard.press("ArrowRight")
    assert "becomes reduced(2), and move 1 is pruned" in page.inner_text("#story")
    assert pruned.is_visible()
    assert page.get_attribute(".here", "data-node") == "root.1"
    page.click("#back")
    assert not pruned.is_visible()
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#count") == "Step 14 of 14"


def test_markup_in_a_move_stays_text_on_the_page(page):
    page.set_content(explain("", game=NAMES).to_html())
    page.click("#forward")
    assert "After </script><b>x</b>," in page.inner_text("#story")
    assert page.locator("b").count() == 0


def leaves(depth, random):
    return [leaves(depth - 1, random) for _ in range(3)] if depth else random.randint(-99, 999)


PICTURES = {
    "27 leaves": lambda: explain(leaves(3, Random(1)), game=TREE),
    "four free spaces": lambda: explain({"size": 3, "board": [4, 0, 8, 2, 1]}),
    "wide boards": lambda: explain(KALAH.start, game=KALAH, max_depth=2),
    "other scripts": lambda: explain("", game=NAMES),
}


@pytest.mark.parametrize("form", ["to_svg", "to_html"])
@pytest.mark.parametrize("name", PICTURES)
def test_no_text_overlaps_or_leaves_the_picture(page, name, form):
    page.set_content(getattr(PICTURES[name](), form)())
    if form == "to_html":
        page.keyboard.press("End")
    boxes, frame = page.evaluate(TEXT_BOXES), page.locator("svg").bounding_box()
    assert len(boxes) > 10
    assert all(0 < box["left"] - frame["x"] < frame["width"] - box["width"] for box in boxes)
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across <= 0 or down <= 2, (a, b)  # a line's box is taller than its letters
