// Answering by pointing. An item names itself in `data-item`. It lies inside a `data-message`, or
// inside a `data-category` with an optional `data-node`, which tell the core who may read that name.

import { useEventListener } from "@vueuse/core";
import { watchEffect } from "vue";
import type { Category, Pointed } from "../protocol";

export function usePointing(active: () => boolean, point: (name: string, pointed: Pointed) => void) {
  function take(event: Event) {
    const found = event.target instanceof Element && itemAt(event.target);
    if (!found) return;
    // Caught on its way down, so that the item's own buttons do nothing.
    event.preventDefault();
    event.stopPropagation();
    point(...found);
  }

  const target = () => (active() ? document : null);
  useEventListener(target, "click", take, { capture: true });
  useEventListener(target, "keydown", (event: KeyboardEvent) => event.key === "Enter" && take(event), {
    capture: true,
  });
  watchEffect((onCleanup) => {
    if (!active()) return;
    document.body.toggleAttribute("data-pointing", true);
    onCleanup(() => document.body.toggleAttribute("data-pointing", false));
  });
}

function itemAt(element: Element): [string, Pointed] | undefined {
  const nearest = (name: string) => element.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? null;
  const [item, message, category] = [nearest("item"), nearest("message"), nearest("category")];
  if (item && message) return [item, { at: "message", id: Number(message) }];
  if (item && category) return [item, { at: "panel", node: nearest("node"), category: category as Category }];
  return undefined;
}
