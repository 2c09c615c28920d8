// Keeps a scroller at its end as content grows, unless the owner has scrolled up. Then it keeps
// what they are reading in place instead, since WebKit has no scroll anchoring of its own.

import { useEventListener, useResizeObserver } from "@vueuse/core";
import { onUpdated, type Ref, ref } from "vue";

const SLACK = 24;
const GESTURE_MILLIS = 500;

type Box = Readonly<Ref<HTMLElement | null>>;

export function useStickyScroll(scroller: Box, content: Box) {
  const atEnd = ref(true);
  let last = { top: 0, range: 0 };
  let touchedAt = -Infinity;
  let anchor: { element: HTMLElement; offset: number } | undefined;

  function scrollToEnd() {
    atEnd.value = true;
    if (!scroller.value) return;
    const range = scroller.value.scrollHeight - scroller.value.clientHeight;
    scroller.value.scrollTop = range;
    last = { top: range, range };
  }

  useEventListener(
    scroller,
    ["wheel", "keydown", "pointerdown", "touchmove"],
    (event) => (touchedAt = event.timeStamp),
    { passive: true },
  );

  useEventListener(scroller, "scroll", (event) => {
    if (!scroller.value || !content.value) return;
    // This event comes before the observer's, and must not choose a new anchor over a shift not yet undone.
    if (!atEnd.value) holdAnchor();
    const { scrollTop, scrollHeight, clientHeight } = scroller.value;
    const range = scrollHeight - clientHeight;
    // A card that changes size scrolls the view too, and that must not let go of the end.
    const byOwner = range === last.range || event.timeStamp - touchedAt < GESTURE_MILLIS;
    if (range - scrollTop <= SLACK && scrollTop >= Math.min(last.top, range) - 1) atEnd.value = true;
    else if (byOwner && scrollTop < last.top - 1) atEnd.value = false;
    last = { top: scrollTop, range };
    const element = [...content.value.querySelectorAll<HTMLElement>("[data-role]")].find(
      (row) => row.offsetTop > scrollTop,
    );
    anchor = element && { element, offset: element.offsetTop };
  });

  function holdAnchor() {
    if (!scroller.value || !anchor?.element.isConnected) return;
    const shift = anchor.element.offsetTop - anchor.offset;
    if (shift) scroller.value.scrollTop += shift;
    anchor.offset += shift;
  }

  const settle = () => (atEnd.value ? scrollToEnd() : holdAnchor());
  onUpdated(settle);
  useResizeObserver([scroller, content], settle);

  return { atEnd, scrollToEnd };
}
