<script setup lang="ts">
import { useWindowFocus } from "@vueuse/core";
import { ref, watch } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { formatMoment } from "../../common/format";
import { createQuery, createTask } from "../../common/requests";
import { everyday } from "../../common/shell";
import type { ChatChange } from "../../protocol";
import { onChange } from "../state";

const shown = ref(4);
const changes = createQuery(async () =>
  (await everyday({ type: "chat_changes" })).filter(({ change }) => change === "renamed"),
);
const undoing = createTask();

async function undo({ chat, change }: ChatChange) {
  await undoing.run(() => everyday({ type: "undo_chat_change", chat, change }));
  await changes.reload();
}

// Chats are changed in another window, which this one does not hear of.
watch(useWindowFocus(), changes.reload, { immediate: true });
onChange(changes.reload);
</script>

<template>
  <ProblemNote :problem="changes.problem ?? undoing.problem" />
  <template v-if="changes.data?.length">
    <h2 class="subheading">Recently renamed chats</h2>
    <ul class="panel list">
      <li v-for="item in changes.data.slice(0, shown)" :key="item.chat" class="row">
        <div class="grow">
          <p class="truncate">{{ item.title }}</p>
          <p class="caption">Renamed · {{ formatMoment(item.at) }}</p>
        </div>
        <button class="button small" @click="undo(item)">Undo</button>
      </li>
      <li v-if="changes.data.length > shown"><button class="text-button" @click="shown += 50">Show more</button></li>
    </ul>
  </template>
</template>
