<script setup lang="ts">
import { computed } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { capitalize, formatMoment } from "../../common/format";
import { createTask } from "../../common/requests";
import { everyday } from "../../common/shell";
import type { Binned, ChatId, Erasable } from "../../protocol";
import ErasableRow from "./ErasableRow.vue";

const { binned } = defineProps<{ binned: Binned }>();
const emit = defineEmits<{ changed: [] }>();

/** These come back from their own tab, where a version is chosen. */
const RESTORED_FROM: Partial<Record<Erasable["kind"], string>> = { note: "Notes", playlist: "Playlists" };

const restoring = createTask();
const title = computed(() => binned.title ?? "Hidden while its category is closed");

async function restore(chat: ChatId) {
  if (await restoring.run(() => everyday({ type: "undo_chat_change", chat, change: "deleted" }))) emit("changed");
}
</script>

<template>
  <ErasableRow :item="binned.item" :name="title">
    <div class="grow">
      <p class="truncate" :class="{ soft: binned.title === null }">
        <bdi>{{ title }}</bdi>
      </p>
      <p class="caption">
        {{ capitalize(binned.item.kind) }} · {{ binned.aged_out ? "Unused for too long" : "Deleted" }} ·
        {{ formatMoment(binned.deleted_at) }}
      </p>
      <ProblemNote :problem="restoring.problem" />
    </div>
    <button v-if="binned.item.kind === 'chat'" class="button small" @click="restore(binned.item.id)">Restore</button>
    <span v-else-if="RESTORED_FROM[binned.item.kind]" class="caption"
      >Restore it from {{ RESTORED_FROM[binned.item.kind] }}</span
    >
  </ErasableRow>
</template>
