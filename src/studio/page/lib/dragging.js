// Following a drag, by mouse, pen or finger.

/** How far the pointer may wander in what is still a click. */
const SLACK_PX = 4;

/**
 * @typedef {object} Drag
 * @property {(event: PointerEvent) => void} move Called once the pointer has really moved, and on each move after.
 * @property {(event: PointerEvent) => void} drop
 * @property {() => void} cancel Called in place of `drop` after Escape, or if the browser takes the pointer.
 * @property {() => void} [click] Called in place of all those if the pointer never moved.
 */

/** @param {PointerEvent} press @param {Drag} drag */
export function follow(press, drag) {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let hasMoved = false;

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== press.pointerId) return;
    hasMoved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLACK_PX;
    if (hasMoved) drag.move(event);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (event.pointerId !== press.pointerId) return;
    listening.abort();
    if (hasMoved) drag.drop(event);
    else drag.click?.();
  }

  function cancel() {
    listening.abort();
    drag.cancel();
  }

  /** @param {KeyboardEvent} event */
  function escape(event) {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    cancel();
  }

  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", cancel, options);
  addEventListener("keydown", escape, options);
}
