// Which parts of the window are showing.

import { createEventHook, useMediaQuery } from "@vueuse/core";
import { computed, nextTick, ref, shallowRef } from "vue";

export const PANEL_TABS = ["apps", "nodes", "notes", "activity"] as const;
export type PanelTab = (typeof PANEL_TABS)[number];
export type PanelView = { kind: PanelTab; node?: string } | { kind: "log"; node: string; app: string; title: string };

export const panel = shallowRef<PanelView>();
export const helpOpen = ref(false);

const sidebarWanted = ref(true);
const roomForBoth = useMediaQuery("(min-width: 1080px)");
export const sidebarOpen = computed(() => sidebarWanted.value && (roomForBoth.value || !panel.value));

const composerFocus = createEventHook();
const searchFocus = createEventHook();
export const onFocusComposer = composerFocus.on;
export const onFocusSearch = searchFocus.on;

export function focusComposer() {
  void composerFocus.trigger();
}

export function showApps(node?: string) {
  panel.value = { kind: "apps", node };
}

export function showTab(kind: PanelTab) {
  panel.value = { kind };
}

export function closePanel() {
  panel.value = undefined;
  focusComposer();
}

export function togglePanel() {
  if (panel.value) closePanel();
  else showApps();
}

export function toggleSidebar() {
  sidebarWanted.value = !sidebarOpen.value;
  if (sidebarWanted.value && !roomForBoth.value) panel.value = undefined;
  focusComposer();
}

export async function searchChats() {
  if (!sidebarOpen.value) toggleSidebar();
  await nextTick();
  await searchFocus.trigger();
}
