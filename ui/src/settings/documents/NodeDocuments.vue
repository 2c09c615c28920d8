<script setup lang="ts">
// The folders of one Archipelago node whose documents are searched inside.

import { Server, X } from "@lucide/vue";
import { ref } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { DocumentPlace } from "../../protocol";
import AddLine from "../parts/AddLine.vue";
import DocumentSummary from "./DocumentSummary.vue";

const { node } = defineProps<{ node: string; places: DocumentPlace[] }>();

const typed = ref("");
const changing = createTask();
const scanning = createTask();

async function pick(folder: string, is_searched: boolean) {
  if (!(await changing.run(() => manage({ type: "set_document_folder", node, folder, is_searched })))) return;
  if (is_searched) typed.value = "";
  void scanning.run(() => manage({ type: "scan_documents", node, reindex: false }));
}
</script>

<template>
  <h2 class="subheading">Documents on {{ node }}</h2>
  <ul class="panel list" :aria-label="`Documents on ${node}`">
    <li v-for="place in places" :key="place.folder" class="row">
      <span class="emblem" data-tone="neutral"><Server /></span>
      <div class="grow">
        <h3>{{ place.folder }}</h3>
        <DocumentSummary :place is-remote />
      </div>
      <IconButton :icon="X" :label="`Stop searching inside ${place.folder}`" @click="pick(place.folder, false)" />
    </li>
    <li>
      <AddLine
        v-model="typed"
        :label="`Folder on ${node}`"
        placeholder="Another folder to search inside, such as Books"
        verb="Search inside"
        @add="pick(typed, true)"
      />
    </li>
  </ul>
  <ProblemNote :problem="changing.problem ?? (scanning.problem?.code === 'cancelled' ? undefined : scanning.problem)" />
</template>
