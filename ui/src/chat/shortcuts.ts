// One list serves both the key handler and the help sheet.

import { isPlaying, nowPlaying, orderPlayer } from "./player/api";
import { newChat, retry, showSettings, stop, toggleTemporary } from "./state/actions";
import { chats } from "./state/chats";
import { conversation, openChat, turn } from "./state/conversation";
import { focusComposer, helpOpen, PANEL_TABS, searchChats, showTab, togglePanel, toggleSidebar } from "./state/layout";
import { nextMode } from "./state/mode";

interface Shortcut {
  /** Pressed with Ctrl, or with Command on a Mac. */
  key: string;
  label: string;
  run: () => unknown;
}

const onMac = navigator.userAgent.includes("Mac");
export const MODIFIER = onMac ? "⌘" : "Ctrl";

export const SHORTCUTS: Shortcut[] = [
  { key: "N", label: "New chat", run: newChat },
  { key: "T", label: "Start or end a temporary chat", run: toggleTemporary },
  { key: "K", label: "Search chats", run: searchChats },
  { key: "L", label: "Go to the message box", run: focusComposer },
  { key: "M", label: "Next mode", run: nextMode },
  { key: "R", label: "Ask again", run: () => conversation.id && retry() },
  { key: "[", label: "Newer chat", run: () => stepThroughChats(-1) },
  { key: "]", label: "Older chat", run: () => stepThroughChats(1) },
  { key: "J", label: "Show or hide the panel", run: togglePanel },
  ...PANEL_TABS.map((tab, index) => ({ key: `${(index + 1) % 10}`, label: `Show ${tab}`, run: () => showTab(tab) })),
  {
    key: "P",
    label: "Play or pause",
    run: () => nowPlaying.value && orderPlayer(isPlaying.value ? "pause" : "resume"),
  },
  { key: "B", label: "Show or hide the sidebar", run: toggleSidebar },
  { key: ",", label: "Settings", run: () => showSettings() },
  { key: "/", label: "Keyboard shortcuts", run: () => (helpOpen.value = true) },
];

export function withModifier(event: KeyboardEvent) {
  return (onMac ? event.metaKey : event.ctrlKey) && !event.altKey;
}

export function handleShortcut(event: KeyboardEvent) {
  if (event.isComposing || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape" && turn.value) return void stop();
  if (!withModifier(event)) return;
  const shortcut = SHORTCUTS.find(({ key }) => key === event.key.toUpperCase());
  if (!shortcut) return;
  event.preventDefault();
  if (!event.repeat) shortcut.run();
}

function stepThroughChats(step: number) {
  const list = chats.list ?? [];
  const chat = list[list.findIndex(({ id }) => id === conversation.id) + step];
  if (chat) void openChat(chat.id, chat);
}
