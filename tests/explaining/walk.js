// Go through every step: what is wrong with it, and each card's window on being entered.
() => {
  const root = document.querySelector(".fnsearch-steps"), faults = [], entered = new Map();
  const stage = root.querySelector(".stage").getBoundingClientRect(), story = root.querySelector(".story");
  const read = (card, field) => card?.querySelector(`[data-field=${field}]`)?.textContent;
  let numbers = 0;
  for (const forward = root.querySelector("[data-do=forward]"); ; forward.click()) {
    const fault = (what) => faults.push(`${what}: ${story.textContent}`);
    for (const piece of story.querySelectorAll("[data-node]")) {
      const card = root.querySelector(`.card[data-node="${piece.dataset.node}"]`), { field } = piece.dataset;
      const box = card?.querySelector(".face").getBoundingClientRect();
      if (!box || box.left < stage.left || box.right > stage.right || box.top < stage.top || box.bottom > stage.bottom) fault("out of view");
      if (field && ++numbers && read(card, field) !== piece.textContent) fault(`another ${field}`);
      const before = piece.previousSibling?.textContent ?? "";
      if (field === "value" && /(worth|now|still|is|to) (at \w+ )?(an estimated )?$/.test(before)) {
        const sign = read(card, "sign");
        for (const [mark, words] of [["≤", "at most"], ["≥", "at least"], ["≈", "estimated"]])
          if (sign.includes(mark) !== before.slice(-24).includes(words)) fault(`${mark} in other words`);
      }
    }
    if (!root.querySelector(".code mark")) fault("no line is marked");
    const here = root.querySelector(".card.here");
    if (!entered.has(here.dataset.node)) entered.set(here.dataset.node, [read(here, "alpha"), read(here, "beta")]);
    if (forward.ariaDisabled === "true") return { faults, numbers, windows: [...entered.values()] };
  }
}
