/** Dragging by mouse, pen or finger. Whatever can be dragged can also be done in two clicks. */

/** A press that moves less than this is a click. */
const SLACK_PX = 6;

/**
 * Handles a `pointerdown`. The element follows the pointer, and `onDrop` gets the `data-drop` of
 * what is under it at the end.
 */
export function drag(start: PointerEvent, onDrop: (target: string | undefined) => void): void {
  const element = start.currentTarget;
  if (!(element instanceof HTMLElement) || start.button !== 0) return;
  const listeners = new AbortController();
  const move = ({ pageX, pageY }: PointerEvent): void => {
    const [x, y] = [pageX - start.pageX, pageY - start.pageY];
    if (Math.hypot(x, y) > SLACK_PX) element.dataset.dragged = "";
    if ("dragged" in element.dataset) element.style.translate = `${x}px ${y}px`;
  };
  const end = ({ type, clientX, clientY }: PointerEvent): void => {
    listeners.abort();
    if (!("dragged" in element.dataset)) return;
    const target = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-drop]");
    delete element.dataset.dragged;
    element.style.translate = "";
    // The browser follows the release with a click, which the user did not mean.
    const swallow = (click: Event): void => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    if (type === "pointerup") onDrop(target?.dataset.drop);
  };
  addEventListener("pointermove", move, listeners);
  addEventListener("pointerup", end, listeners);
  addEventListener("pointercancel", end, listeners);
}
