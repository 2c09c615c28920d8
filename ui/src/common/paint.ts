/** A timer set in a frame fires once that frame is painted. A hidden window has no frames. */
export function afterPaint(run: () => unknown) {
  requestAnimationFrame(() => setTimeout(run));
}
