// Which part of the picture is in view. It follows the search until it is dragged or zoomed.

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

export const LEGIBLE = 0.85; // so that letters are 11 pixels high
const LARGEST = 2.2;
const MARGIN = 8;

/** The scale at which a box fills the stage. @param {Element} stage @param {Box} box */
export function scaleFor(stage, box) {
  const across = (stage.clientWidth - 2 * MARGIN) / box.width;
  return Math.max(0.01, Math.min(across, (stage.clientHeight - 2 * MARGIN) / box.height, LARGEST));
}

/** @param {HTMLElement} stage @param {Element} picture @param {(target: Element) => void} tapped */
export function cameraOn(stage, picture, tapped) {
  const view = { x: 0, y: 0, scale: 1, byHand: false };

  function apply() {
    const [width, height] = [stage.clientWidth / view.scale, stage.clientHeight / view.scale];
    picture.setAttribute(
      "viewBox",
      `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`,
    );
  }

  /** @param {number} factor */
  function zoom(factor) {
    Object.assign(view, { scale: Math.max(0.02, Math.min(view.scale * factor, 6)), byHand: true });
    apply();
  }

  /** Frame the first box that can be read, or else the last. @param {Box[]} boxes  largest first */
  function frame(boxes) {
    const least = view.byHand ? view.scale : LEGIBLE;
    const box = boxes.find((each) => scaleFor(stage, each) >= least) ?? boxes[boxes.length - 1];
    const fitted = box === boxes[0] ? scaleFor(stage, box) : Math.min(scaleFor(stage, box), 1.1);
    const scale = view.byHand ? view.scale : fitted;
    Object.assign(view, { x: box.left + box.width / 2, y: box.top + box.height / 2, scale });
    apply();
  }

  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  let travelled = 0;
  /** @param {PointerEvent} a @param {PointerEvent} b */
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;

  stage.addEventListener("pointerdown", (event) => {
    fingers.set(event.pointerId, event);
    travelled = 0;
  });
  stage.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    const other = [...fingers.values()].find((each) => each !== last);
    fingers.set(event.pointerId, event);
    travelled += apart(last, event);
    view.x -= (event.clientX - last.clientX) / view.scale / fingers.size;
    view.y -= (event.clientY - last.clientY) / view.scale / fingers.size;
    if (other) zoom(apart(event, other) / apart(last, other));
    else apply();
  });
  for (const name of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
    stage.addEventListener(name, (event) => fingers.delete(event.pointerId));
  }
  stage.addEventListener("click", (event) => {
    if (travelled < 8 && event.target instanceof Element) tapped(event.target);
  });
  stage.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return; // the wheel alone is for scrolling a notebook
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 200));
  });

  const release = () => Object.assign(view, { byHand: false });
  return { frame, zoom, release, isByHand: () => view.byHand };
}
