// The theme takes any hash for an element's id, and throws at the JSON in a link. So this runs
// before it, and moves a link from the address to the page, where the playground finds it.

/** @param {Event} [event] */
function takeLink(event) {
  if (!new URLSearchParams(location.hash.slice(1)).has("play")) return;
  event?.stopImmediatePropagation();
  document.documentElement.dataset.link = location.hash.slice(1);
  try {
    history.replaceState(null, "", location.pathname);
  } catch {
    // Safari rations these. To open the link again only finds the draft that it has become.
  }
  dispatchEvent(new Event("link"));
}

addEventListener("hashchange", takeLink);
takeLink();
