// Which parts of the window are showing.

import { createEventHook, useMediaQuery } from "@vueuse/core";
import { computed, nextTick, ref, shallowRef } from "vue";
import type { Update } from "../../protocol";

export const PANEL_TABS = [
  "apps",
  "nodes",
  "notes",
  "activity",
  "films",
  "music",
  "podcasts",
  "images",
  "files",
  "news",
] as const;
export type PanelTab = (typeof PANEL_TABS)[number];
/** What a request in the chat looked for. */
export type GridSearch = Extract<Update, { type: "show_grid" }>;
export type PanelView =
  { kind: PanelTab; node?: string; search?: GridSearch } | { kind: "log"; node: string; app: string; title: string };

export const panel = shallowRef<PanelView>();
/** The panel takes the conversation's place. */
export const panelWide = ref(false);
export const helpOpen = ref(false);

const sidebarWanted = ref(true);
const roomForBoth = useMediaQuery("(min-width: 1080px)");
export const sidebarOpen = computed(() => sidebarWanted.value && (roomForBoth.value || !panel.value));

const composerFocus = createEventHook();
const searchFocus = createEventHook();
export const onFocusComposer = composerFocus.on;
export const onFocusSearch = searchFocus.on;

export function focusComposer() {
  if (!panelWide.value) return void composerFocus.trigger();
  panelWide.value = false;
  void nextTick(focusComposer);
}

export function showApps(node?: string) {
  panel.value = { kind: "apps", node };
}

export function showTab(kind: PanelTab) {
  panel.value = { kind };
}

export function showGrid(search: GridSearch) {
  const { grid } = search;
  panel.value = { kind: grid === "albums" || grid === "artists" || grid === "songs" ? "music" : grid, search };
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
