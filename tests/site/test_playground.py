import subprocess
import sys

from docs.site.browser import table
from tests.browsers import PHONE
from tests.site.test_course import write


def settled(page):
    page.locator(
        ".turn:has-text(': you'), .turn:has-text('Game over'), .error:not(:empty)"
    ).first.wait_for()
    page.locator("progress").wait_for(state="detached")
    return page.inner_text(".turn")


def own_rules(visit, old, new):
    page = visit("playground.html")
    page.select_option("[name=game]", "own")
    page.locator(".cm-content").wait_for()
    rules = page.evaluate(
        "JSON.parse(localStorage[`fnsearch ${location.pathname} playground`]).rules"
    )
    assert old in rules
    write(page.locator(".rules"), rules.replace(old, new))
    page.click("[data-do=run]")
    return page


def test_a_whole_game_on_a_phone_with_a_move_taken_back(visit):
    page = visit("playground.html", viewport=PHONE, has_touch=True, color_scheme="dark")
    assert "X to move" in settled(page)
    page.locator(".cells button").nth(4).tap()
    assert "O played 8" in settled(page)
    page.reload()
    settled(page)
    page.tap("[data-do=undo]")
    page.locator(".moves button").nth(8).wait_for()
    while "Game over" not in settled(page):
        page.locator(".cells button:enabled").first.tap()
    assert "O wins" in page.inner_text(".turn")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_by_keyboard_with_scores_in_words_and_the_steps(visit):
    page = visit("playground.html")
    page.select_option("[name=human]", "all")
    settled(page)
    page.locator(".cells button").nth(4).press("Enter")
    assert "O to move" in settled(page)
    assert page.locator(".moves button").all_inner_texts()[:2] == [
        "0 draws ★",
        "1 loses in 6 plies",
    ]
    assert page.evaluate("document.activeElement.closest('.cells') !== null")
    page.select_option("[name=game]", "TREE")
    page.fill("[name=board]", '{:min [{:name "<i>B</i>" :max [3 5]} 9]}')
    page.press("[name=board]", "Enter")
    page.locator(".board:has-text('<i>B</i> MAX')").wait_for()
    page.get_by_role("button", name="Step through").press("Enter")
    steps = page.frame_locator("iframe")
    steps.locator("[data-do=end]").click()
    assert "MIN plays move 0 (<i>B</i>)" in steps.locator(".story").inner_text()


def test_every_built_in_game_takes_a_move(visit):
    page = visit("playground.html")
    for name in page.locator("[name=game] option:not([value=own])").evaluate_all(
        "all => all.map(o => o.value)"
    ):
        page.select_option("[name=game]", name)
        settled(page)
        page.locator(".board button:enabled, .moves button:enabled").first.click()
        settled(page)
        assert page.inner_text(".error") == "", name


def test_a_mistake_gets_the_librarys_message_at_its_line(visit):
    page = own_rules(visit, "    return player\n", "    return 0\n")
    settled(page)
    assert page.inner_text(".error").startswith("Line 16: `turn` returned 0")
    assert page.inner_text(".cm-lintRange-error >> nth=0").startswith("def")


def test_stepping_through_a_circle_names_the_remedy():
    rules = "from tests.example_games import ring\nGAME = ring(3)"
    reply = table.steps("own", rules, "(0, 1)", [], depth=None)
    assert reply["error"].endswith("never end: look less far, or start nearer the end")


def test_an_endless_loop_stops_and_the_rules_survive_and_download(visit, tmp_path):
    page = own_rules(
        visit,
        "    return -turn(board)",
        "    while __import__('sys').platform == 'emscripten': pass\n    return -turn(board)",
    )
    page.get_by_text("Running…").wait_for()
    page.get_by_role("button", name="Stop").click()
    page.get_by_text("Stopped.").wait_for()
    page.reload()
    assert "emscripten" in page.inner_text(".cm-content")
    assert page.locator("progress").count() == 0
    with page.expect_download() as download:
        page.click("[data-do=download]")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    command = [sys.executable, "-m", "fnsearch", "choose", "--game", "rules.py:GAME"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "2\n"


def test_a_link_carries_rules_and_a_position_and_waits_for_a_click(visit):
    page = own_rules(
        visit,
        "start=(10, 1))",
        "start=(11, 1), show=lambda b: f'<b>{b[0]}</b>')\nprint('<b>hello</b>')",
    )
    settled(page)
    page.locator(".moves button").first.click()
    settled(page)
    page.click("[data-do=share]")
    friend = visit(page.input_value(".link"))
    friend.locator(".cm-content").wait_for()
    assert [each for each in friend.workers if "assets/worker" in each.url] == []
    friend.click("[data-do=run]")
    settled(friend)
    assert (friend.inner_text(".board"), friend.inner_text(".printed").strip()) == (
        "<b>8</b>",
        "<b>hello</b>",
    )
    assert friend.locator(".table b").count() == 0
