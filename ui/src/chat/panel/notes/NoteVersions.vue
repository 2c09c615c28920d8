<script setup lang="ts">
import { History } from "@lucide/vue";
import { onMounted, ref, useTemplateRef } from "vue";
import BlankState from "../../../common/components/BlankState.vue";
import LoadingRows from "../../../common/components/LoadingRows.vue";
import ProblemNote from "../../../common/components/ProblemNote.vue";
import { formatMoment } from "../../../common/format";
import { createQuery, createTask } from "../../../common/requests";
import { everyday } from "../../../common/shell";
import type { Note } from "../../../protocol";
import PanelHeader from "../PanelHeader.vue";
import PanelProblem from "../PanelProblem.vue";

/** With no `note`, it lists the deleted notes. */
const { node, note } = defineProps<{ node: string; note: Note | undefined }>();
const emit = defineEmits<{ back: []; restored: [note: Note] }>();

const BATCH = 30;

const page = useTemplateRef("page");
const drawn = ref(BATCH);
const restoring = createTask();
const versions = createQuery(async () => {
  const all = await everyday({ type: "note_versions", node });
  if (note) return all.filter((version) => version.note.id === note.id);
  const seen = new Set<number>();
  return all.filter((version) => version.deleted && !seen.has(version.note.id) && seen.add(version.note.id));
});

function restore(version: number) {
  void restoring.run(async () => emit("restored", await everyday({ type: "restore_note", node, version })));
}

void versions.reload();
onMounted(() => page.value?.querySelector("button")?.focus());
</script>

<template>
  <section ref="page" @keydown.esc.stop="emit('back')">
    <PanelHeader
      back="Back"
      :title="note ? 'Earlier versions' : 'Deleted notes'"
      detail="Kept for 30 days"
      @back="emit('back')"
    />
    <ProblemNote class="inset" :problem="restoring.problem" />
    <PanelProblem
      v-if="versions.problem"
      title="They did not load"
      category="notes"
      :node
      :problem="versions.problem"
      @retry="versions.reload"
    />
    <LoadingRows v-else-if="!versions.data" class="inset" :height="88" />
    <BlankState
      v-else-if="!versions.data.length"
      :icon="History"
      :title="note ? 'This note has not been changed' : 'No note has been deleted'"
      :text="note ? 'Each save keeps the version before it here.' : 'One that you delete can be restored from here.'"
    />
    <ul v-else class="stack scrolling" aria-label="Versions">
      <li v-for="{ version, note: old } in versions.data.slice(0, drawn)" :key="version" class="panel">
        <div class="row">
          <div class="grow">
            <h3 dir="auto">{{ old.title }}</h3>
            <time class="caption">{{ formatMoment(old.changed_at) }}</time>
          </div>
          <button class="button small" @click="restore(version)">Restore</button>
        </div>
        <p v-if="old.text" class="soft plain-text" dir="auto" tabindex="0">{{ old.text }}</p>
      </li>
      <li v-if="versions.data.length > drawn">
        <button class="button small quiet" @click="drawn += BATCH">Show more</button>
      </li>
    </ul>
  </section>
</template>

<style scoped>
section {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

.panel {
  padding: 10px 14px 12px;
  font-size: 13.5px;
}

p {
  max-height: 160px;
  margin-top: 8px;
  overflow-y: auto;
}
</style>
