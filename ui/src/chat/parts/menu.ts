import { type Component, defineAsyncComponent } from "vue";
import type { Badge } from "../../protocol";

export interface MenuItem {
  label: string;
  /** A second, quieter line. */
  detail?: string;
  icon: Component;
  run: () => unknown;
  badge?: Badge;
  /** Set on every item of a list from which one is chosen. */
  checked?: boolean;
  /** Draws a line above the item. */
  apart?: boolean;
}

export const PopupMenu = defineAsyncComponent(() => import("./PopupMenu.vue"));
