import pytest

from tests.browsers import chromium
from tests.recorded import ROOT

EXAMPLES = ROOT / "docs" / "examples"
#: Each result's width, the room that it has, and the height of its smallest letter.
SIZES = """() => [...document.querySelectorAll(".output")].map(output => {
    const letters = [...output.querySelectorAll("svg text, pre, td")].filter(x => x.textContent);
    return [output.scrollWidth, output.clientWidth,
            Math.min(...letters.map(each => each.getBoundingClientRect().height))];
})"""


def shown(output):
    """A result, in the form that Jupyter would pick."""
    data = output.get("data", {})
    if "text/markdown" in data:
        return pytest.importorskip("markdown").markdown(
            data["text/markdown"], extensions=["tables"]
        )
    return data.get("text/html") or data.get("image/svg+xml") or f"<pre>{output.text}</pre>"


@pytest.mark.slow
def test_the_notebook_runs_is_current_and_fits_a_page():
    nbformat, nbclient = pytest.importorskip("nbformat"), pytest.importorskip("nbclient")
    stored, fresh = (nbformat.read(EXAMPLES / "report.ipynb", 4) for _ in range(2))
    nbclient.NotebookClient(
        fresh, coalesce_streams=True, resources={"metadata": {"path": EXAMPLES}}
    ).execute()
    for then, now in zip(stored.cells, fresh.cells, strict=True):
        if then.cell_type == "code" and "stop=" not in then.source:  # which goes by the clock
            assert "".join(map(shown, then.outputs)) == "".join(map(shown, now.outputs))
    outputs = [shown(output) for cell in fresh.cells for output in cell.get("outputs", ())]
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 900, "height": 800})
        page.set_content("".join(f'<div class="output">{each}</div>' for each in outputs))
        sizes = page.evaluate(SIZES)
    assert len(sizes) >= 10
    assert [each for each in sizes if each[0] > each[1] or each[2] < 11] == []
