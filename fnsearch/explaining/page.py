"""One self-contained page that steps through a search.

Every sentence and shape is already in the page, marked with the steps at which it shows, so the
script holds no data, and nothing of the user's goes near it.
"""

from pyrsistent import PMap, pmap

from fnsearch.explaining.layout import Card
from fnsearch.explaining.markup import Element, Raw, render
from fnsearch.explaining.narration import Address, Event
from fnsearch.explaining.picture import NONE, Timing, node_name, picture

STYLE = """
:root { color-scheme: light dark; font: 17px/1.45 system-ui, sans-serif; }
body { margin: 0; height: 100vh; display: flex; flex-direction: column; }
header { padding: .8rem 1.2rem 0; }
h1 { font-size: 1.2rem; margin: 0 0 .5rem; }
button { font: inherit; padding: .2rem .9rem; margin-right: .4rem; }
button[aria-disabled=true] { opacity: .5; }
#story { min-height: 4.5em; max-width: 60rem; margin-top: .6rem; overflow-wrap: anywhere; }
#story p { margin: 0; }
main { flex: 1; overflow: auto; padding: 0 1.2rem 1rem; }
svg text { white-space: pre; }
.off { display: none; }
.here { stroke: #1d5fbf; stroke-width: 4; fill: #e6efff; }
"""

SCRIPT = """
const sentences = document.querySelectorAll("#story p");
const last = sentences.length - 1;
const byId = id => document.getElementById(id);

function show(wanted) {
  const step = Math.max(0, Math.min(last, wanted));
  for (const part of document.querySelectorAll("[data-from]")) {
    const { from, until } = part.dataset;
    part.classList.toggle("off", step < from || step >= until);
  }
  for (const card of document.querySelectorAll("[data-node]")) {
    card.classList.toggle("here", card.dataset.node === sentences[step].dataset.at);
  }
  document.querySelector(".here").scrollIntoView({ block: "nearest", inline: "nearest" });
  byId("count").textContent = `Step ${step + 1} of ${last + 1}`;
  byId("back").ariaDisabled = step === 0;
  byId("forward").ariaDisabled = step === last;
  byId("back").onclick = () => show(step - 1);
  byId("forward").onclick = () => show(step + 1);
  document.onkeydown = event => {
    const to = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: last }[event.key];
    if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(to);
  };
}
show(0);
"""

TITLE = "Alpha-beta, step by step"


def steps_at(events: tuple[Event, ...], address: Address) -> tuple[int, ...]:
    """The steps at which something happens at a node."""
    return tuple(step for step, event in enumerate(events) if event.address == address)


def timing(events: tuple[Event, ...]) -> Timing:
    """A card appears when it is entered or pruned, and its headline follows the accumulator."""

    def appears(address: Address) -> int:
        own = steps_at(events, address)
        if own:
            return own[0]
        parents = steps_at(events, address[:-1])
        return parents[-2] if parents else appears(address[:-1])  # the cut-off, then the return

    def headlines(card: Card) -> tuple[tuple[str, PMap[str, object]], ...]:
        steps = steps_at(events, card.address)
        spans = zip(steps, (*steps[1:], len(events)), strict=False)
        changing = tuple((events[step].holds, during(step, until)) for step, until in spans)
        return changing or ((card.headline, NONE),)

    return Timing(
        arrival=lambda card: during(appears(card.address), len(events)),
        ending=during(len(events) - 1, len(events)),
        headlines=headlines,
    )


def during(step: int, until: int) -> PMap[str, object]:
    """The attributes of something that shows from `step`, and not from `until`."""
    return pmap({"data-from": step, "data-until": until})


def page(root: Card, events: tuple[Event, ...]) -> str:
    """The page's HTML."""
    sentences = (
        ("p", during(step, step + 1).set("data-at", node_name(event.address)), event.sentence)
        for step, event in enumerate(events)
    )
    head: Element = (
        "head",
        NONE,
        ("meta", pmap({"charset": "utf-8"})),
        ("meta", pmap({"name": "viewport", "content": "width=device-width"})),
        ("title", NONE, TITLE),
        ("style", NONE, Raw(STYLE)),
    )
    header: Element = (
        "header",
        NONE,
        ("h1", NONE, TITLE),
        ("button", pmap({"id": "back"}), "← Back"),
        ("button", pmap({"id": "forward"}), "Forward →"),
        ("span", pmap({"id": "count"})),
        ("small", NONE, " (or use the arrow keys, Home and End)"),
        ("div", pmap({"id": "story", "aria-live": "polite"}), *sentences),
    )
    main: Element = ("main", NONE, picture(root, timing(events)))
    body: Element = ("body", NONE, header, main, ("script", NONE, Raw(SCRIPT)))
    return "<!DOCTYPE html>\n" + render(("html", pmap({"lang": "en"}), head, body)) + "\n"
