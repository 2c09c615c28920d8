<script setup lang="ts">
// The whole list is one tab stop; the arrow keys move within it.

import { computed, nextTick, ref, useTemplateRef } from "vue";
import VirtualList from "../parts/VirtualList.vue";
import { deleteChat } from "../state/chats";
import { conversation } from "../state/conversation";
import ChatRow from "./ChatRow.vue";
import { groupByDay, type ListedChat, type Row } from "./rows";

const { chats } = defineProps<{ chats: ListedChat[]; pattern?: RegExp }>();
defineEmits<{ nearEnd: [] }>();

const root = useTemplateRef("root");
const focusedId = ref<string>();
const rows = computed(() => groupByDay(chats, Date.now()));
const tabStop = computed(() =>
  Math.max(
    0,
    chats.findIndex(({ id }) => id === (focusedId.value ?? conversation.id)),
  ),
);

async function focusRow(index: number) {
  focusedId.value = chats[Math.max(0, Math.min(index, chats.length - 1))]?.id;
  await nextTick();
  root.value?.querySelector<HTMLElement>("[tabindex='0']")?.focus();
}

function moveFocus(event: KeyboardEvent) {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity }[event.key];
  if (!step) return;
  event.preventDefault();
  void focusRow(tabStop.value + step);
}

async function remove(chat: ListedChat, index: number) {
  await focusRow(index + 1 < chats.length ? index + 1 : index - 1);
  await deleteChat(chat);
}
</script>

<template>
  <div ref="root" class="chats" @keydown="moveFocus">
    <VirtualList
      v-slot="{ item, index }"
      class="list"
      :items="rows"
      :row-height="35"
      :key-of="(row: Row) => row.chat.id"
      :pinned="tabStop"
      @near-end="$emit('nearEnd')"
    >
      <h2 v-if="item.heading" class="caption">{{ item.heading() }}</h2>
      <ChatRow
        :chat="item.chat"
        :pattern
        :tabbable="index === tabStop"
        @focusin="focusedId = item.chat.id"
        @remove="remove(item.chat, index)"
      />
    </VirtualList>
  </div>
</template>

<style scoped>
.chats {
  display: contents;
}

.chats > .list {
  flex: 1;
  padding: 0 0 8px 10px;
  overflow-y: scroll;
}

h2 {
  padding: 14px 10px 4px;
  font-size: 11.5px;
  font-weight: 500;
}
</style>
