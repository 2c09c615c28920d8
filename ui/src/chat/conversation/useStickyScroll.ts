// Keeps a scroller at its end as content grows, unless the owner has scrolled up. Then it keeps
// what they are reading in place instead, since WebKit has no scroll anchoring of its own.

import { useEventListener, useResizeObserver } from "@vueuse/core";
import { type Ref, ref } from "vue";

const SLACK = 24;

type Box = Readonly<Ref<HTMLElement | null>>;

export function useStickyScroll(scroller: Box, content: Box) {
  const atEnd = ref(true);
  let lastTop = 0;
  let anchor: { element: HTMLElement; offset: number } | undefined;

  function scrollToEnd() {
    atEnd.value = true;
    if (scroller.value) lastTop = scroller.value.scrollTop = scroller.value.scrollHeight - scroller.value.clientHeight;
  }

  useEventListener(scroller, "scroll", () => {
    if (!scroller.value || !content.value) return;
    const { scrollTop, scrollHeight, clientHeight } = scroller.value;
    // Growth alone also opens a gap below, so only moving up lets go of the end.
    if (scrollHeight - scrollTop - clientHeight <= SLACK) atEnd.value = true;
    else if (scrollTop < lastTop - 1) atEnd.value = false;
    lastTop = scrollTop;
    const element = [...content.value.querySelectorAll<HTMLElement>("[data-role]")].find(
      (row) => row.offsetTop > scrollTop,
    );
    anchor = element && { element, offset: element.offsetTop };
  });

  useResizeObserver([scroller, content], () => {
    if (atEnd.value) return scrollToEnd();
    if (!scroller.value || !anchor?.element.isConnected) return;
    scroller.value.scrollTop += anchor.element.offsetTop - anchor.offset;
    anchor.offset = anchor.element.offsetTop;
  });

  return { atEnd, scrollToEnd };
}
