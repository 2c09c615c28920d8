<script setup lang="ts">
import { SearchX } from "@lucide/vue";
import { useDebounceFn } from "@vueuse/core";
import { computed, watch } from "vue";
import BlankState from "../../common/components/BlankState.vue";
import FailedState from "../../common/components/FailedState.vue";
import { createQuery } from "../../common/requests";
import { everyday } from "../../common/shell";
import { matcher } from "../parts/search";
import { onUpdate } from "../state/updates";
import ChatList from "./ChatList.vue";

const { query } = defineProps<{ query: string }>();

const hits = createQuery(() => everyday({ type: "search_chats", text: query }));
const pattern = computed(() => matcher(query.split(/\s+/)));
const searchSoon = useDebounceFn(hits.reload, 80);

watch(() => query, searchSoon, { immediate: true });
onUpdate(({ type }) => {
  if (type === "chat" || type === "chat_deleted" || type === "refresh") void searchSoon();
});
</script>

<template>
  <FailedState v-if="hits.problem" title="The search failed" :problem="hits.problem" @retry="hits.reload" />
  <ChatList v-else-if="hits.data?.length" :chats="hits.data" :pattern />
  <BlankState v-else-if="hits.data" :icon="SearchX" title="No chats found" text="Try fewer or other words." />
</template>
