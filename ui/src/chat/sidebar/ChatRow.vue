<script setup lang="ts">
import { Braces, Ellipsis, FileText, Pencil, SquareTerminal, Trash2 } from "@lucide/vue";
import { onKeyStroke } from "@vueuse/core";
import { nextTick, ref, useTemplateRef } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import { isRunning } from "../../common/terminals";
import MarkedText from "../parts/MarkedText.vue";
import { type MenuItem, PopupMenu } from "../parts/menu";
import { exportChat, renameChat } from "../state/chats";
import { conversation, openChat } from "../state/conversation";
import { focusComposer } from "../state/layout";
import { turns } from "../state/turns";
import type { ListedChat } from "./rows";

const { chat } = defineProps<{ chat: ListedChat; pattern: RegExp | undefined; tabbable: boolean }>();
const emit = defineEmits<{ remove: [] }>();

const menuOpen = ref(false);
const renaming = ref(false);
const title = ref("");
const link = useTemplateRef("link");
const input = useTemplateRef("input");

const MENU: MenuItem[] = [
  { label: "Rename", icon: Pencil, run: beginRename },
  { label: "Export as Markdown", icon: FileText, run: () => exportChat(chat, "markdown") },
  { label: "Export as JSON", icon: Braces, run: () => exportChat(chat, "json") },
  { label: "Delete", icon: Trash2, apart: true, run: () => emit("remove") },
];

// A click moves the focus to the composer, so F2 from anywhere means the open chat.
onKeyStroke("F2", () => chat.id === conversation.id && void beginRename());

function open() {
  if (chat.id !== conversation.id) void openChat(chat.id, chat);
  focusComposer();
}

async function beginRename() {
  // The menu loses its anchor now, and so never reports that it closed.
  menuOpen.value = false;
  title.value = chat.title;
  renaming.value = true;
  await nextTick();
  input.value?.focus();
  input.value?.select();
}

function endRename(keep: boolean) {
  if (renaming.value && keep) void renameChat(chat, title.value.trim());
  renaming.value = false;
}

async function onRenameKey(event: KeyboardEvent) {
  if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
  event.preventDefault();
  endRename(event.key === "Enter");
  await nextTick();
  link.value?.focus();
}
</script>

<template>
  <div class="chat" :class="{ engaged: menuOpen }">
    <input
      v-if="renaming"
      ref="input"
      v-model="title"
      class="input"
      aria-label="Chat title"
      @keydown.stop="onRenameKey"
      @blur="endRename(true)"
    />
    <template v-else>
      <button
        ref="link"
        class="nav-item"
        :tabindex="tabbable ? 0 : -1"
        :aria-current="chat.id === conversation.id"
        @click="open"
        @contextmenu.prevent="menuOpen = true"
        @keydown.f2.stop="beginRename"
        @keydown.delete="$event.key === 'Delete' && !$event.repeat && emit('remove')"
      >
        <SquareTerminal v-if="chat.kind === 'terminal'" role="img" aria-label="Terminal chat" />
        <span class="grow">
          <MarkedText class="truncate title" :text="chat.title" :pattern />
          <MarkedText v-if="chat.snippet" class="caption snippet" :text="chat.snippet" :pattern />
        </span>
        <span v-if="turns.has(chat.id)" class="dot" data-tone="accent" role="img" aria-label="Working" />
        <span v-else-if="isRunning(chat)" class="dot" data-tone="good" role="img" aria-label="Running" />
      </button>
      <IconButton
        class="options"
        aria-haspopup="menu"
        :icon="Ellipsis"
        :label="`Options for ${chat.title}`"
        :tabindex="tabbable ? 0 : -1"
        @click="menuOpen = true"
      />
    </template>
    <PopupMenu
      v-if="menuOpen && link"
      label="Chat"
      :anchor="link"
      :items="MENU"
      :width="224"
      @close="menuOpen = false"
    />
  </div>
</template>

<style scoped>
.chat {
  position: relative;
  padding-bottom: 1px;
}

.input {
  display: block;
  height: 34px;
  padding: 0 9px;
  outline-offset: -2px;
  font-size: 13.5px;
}

.nav-item {
  padding-block: 7px;
  line-height: 20px;
}

.title {
  display: block;
}

.snippet {
  display: -webkit-box;
  overflow: hidden;
  font-size: 12px;
  line-height: 17px;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}

.options {
  position: absolute;
  top: 2px;
  right: 2px;
  opacity: 0;
}

.chat:is(:hover, :focus-within, .engaged) {
  .dot {
    display: none;
  }

  .options {
    opacity: 1;
  }

  .title {
    padding-right: 24px;
  }
}
</style>
