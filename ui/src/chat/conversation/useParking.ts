// In a long chat, a message far out of sight gives up its content and keeps only its height, so
// that scrolling and resizing cost the same however many pages have been read.

import { useIntersectionObserver } from "@vueuse/core";
import { computed, type Ref, ref } from "vue";
import { conversation } from "../state/conversation";

const MOST_DRAWN_WHOLE = 60;

/** The height to hold while parked, otherwise `undefined`. */
export function useParking(row: Readonly<Ref<HTMLElement | null>>) {
  const heightWhenLeft = ref<number>();

  useIntersectionObserver(
    row,
    (entries) => {
      const latest = entries.at(-1);
      const needed = !latest || latest.isIntersecting || latest.target.contains(document.activeElement);
      heightWhenLeft.value = needed ? undefined : latest.boundingClientRect.height;
    },
    { root: () => row.value?.closest<HTMLElement>("[role='log']"), rootMargin: "1200px 0px" },
  );

  return computed(() => (conversation.messages.length > MOST_DRAWN_WHOLE ? heightWhenLeft.value : undefined));
}
