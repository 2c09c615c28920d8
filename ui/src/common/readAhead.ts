// Lets the local model read a request while it is still being written.

import { watch } from "vue";
import type { Ask } from "../protocol";
import { everyday } from "./shell";

/**
 * `draft` gives the very request that Enter would send, or nothing while there is none. The core
 * decides whether and when it is read, so every change is passed on.
 */
export function useReadAhead(draft: () => Ask | undefined) {
  watch(draft, (ask) => {
    // Whatever is wrong with a draft is reported when it is sent.
    if (ask) everyday({ type: "read_ahead", ask }).catch(() => undefined);
  });
}
