<script setup lang="ts">
import { useWindowFocus } from "@vueuse/core";
import { ref, watch } from "vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { formatMoment } from "../../common/format";
import { createQuery, createTask } from "../../common/requests";
import { everyday } from "../../common/shell";
import type { ChatChange } from "../../protocol";

const shown = ref(4);
const changes = createQuery(() => everyday({ type: "chat_changes" }));
const undoing = createTask();

async function undo({ chat, change }: ChatChange) {
  await undoing.run(() => everyday({ type: "undo_chat_change", chat, change }));
  await changes.reload();
}

// Chats are changed in another window, which this one does not hear of.
watch(useWindowFocus(), changes.reload, { immediate: true });
</script>

<template>
  <h2 class="subheading">Recently deleted and renamed chats</h2>
  <ProblemNote :problem="changes.problem ?? undoing.problem" />
  <ul v-if="changes.data" class="panel list">
    <li v-for="item in changes.data.slice(0, shown)" :key="`${item.chat}/${item.change}`" class="row">
      <div class="grow">
        <p class="truncate">{{ item.title }}</p>
        <p class="caption">{{ item.change === "deleted" ? "Deleted" : "Renamed" }} · {{ formatMoment(item.at) }}</p>
      </div>
      <button class="button small" @click="undo(item)">{{ item.change === "deleted" ? "Restore" : "Undo" }}</button>
    </li>
    <li v-if="changes.data.length > shown"><button class="text-button" @click="shown += 50">Show more</button></li>
    <li v-if="!changes.data.length" class="caption">
      None. A chat that you delete or rename can be brought back here for 30 days.
    </li>
  </ul>
  <LoadingRows v-else-if="!changes.problem" :count="1" :height="44" />
</template>
