import { computed, watchEffect } from "vue";
import { createQuery } from "../../common/requests";
import { everyday } from "../../common/shell";
import { applyTheme } from "../../common/theme";
import type { Category, Grant } from "../../protocol";

export const overview = createQuery(() => everyday({ type: "overview" }));
export const modelStatus = createQuery(() => everyday({ type: "model_status" }));
export const away = createQuery(() => everyday({ type: "away" }));

export const nodes = computed(() => overview.data?.nodes ?? []);
export const currentNode = computed(() => nodes.value.find((node) => node.current));

export function findNode(name: string | null) {
  return nodes.value.find((node) => node.name === name);
}

export function findGrant(node: string | null, category: Category): Grant | undefined {
  return findNode(node)?.grants.find((grant) => grant.category === category);
}

watchEffect(() => applyTheme(overview.data?.theme));
