import { Lock } from "@lucide/vue";
import { computed } from "vue";
import type { MenuItem } from "../../parts/menu";
import { openCategory } from "../../state/actions";
import { findGrant, nodes } from "../../state/overview";

/** Those whose media no grid may show. */
export const closedNodes = computed(() =>
  nodes.value.filter(({ name }) => findGrant(name, "media")?.access === "closed"),
);

/** Ends a menu of sources, so that a closed node is not taken for an empty one. */
export function closedSources(): MenuItem[] {
  return closedNodes.value.map(({ name }, index) => ({
    label: name,
    detail: "Media is closed. Open it…",
    icon: Lock,
    apart: index === 0,
    run: () => openCategory(name, "media", "local"),
  }));
}
