// Follows how far down the question has been on screen without a gap, so that jumping to the end
// of a long value does not count as having been shown it.

export interface Viewport {
  scrollTop: number;
  clientHeight: number;
  scrollHeight: number;
}

/** Scroll positions are fractional, and heights are rounded. */
const SLACK = 2;

/** `covered` is the height of whatever hides the viewport's foot until its end is reached. */
export function seenDownTo(before: number, view: Viewport, covered: number): number {
  if (view.scrollTop > before + SLACK) return before;
  const bottom = view.scrollTop + view.clientHeight;
  const isAtEnd = bottom >= view.scrollHeight - SLACK;
  return Math.max(before, isAtEnd ? view.scrollHeight : bottom - covered);
}
