<script setup lang="ts">
import { Download, Upload } from "@lucide/vue";
import { nextTick, shallowRef, useTemplateRef } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage, pickBackup, pickFolder } from "../../common/shell";
import type { BackupFile, ImportPlan } from "../../protocol";
import BackupSchedule from "../backup/BackupSchedule.vue";
import ImportReview from "../backup/ImportReview.vue";
import WrittenFile from "../backup/WrittenFile.vue";
import HistorySection from "../history/HistorySection.vue";

const [exporting, reading] = [createTask(), createTask()];
const exported = shallowRef<BackupFile>();
const chosen = shallowRef<{ path: string; plan: ImportPlan }>();
const importButton = useTemplateRef("import");

function exportNow() {
  void exporting.run(async () => {
    const path = await pickFolder();
    if (!path) return;
    exported.value = undefined;
    exported.value = await manage({ type: "export_backup", path });
  });
}

function chooseFile() {
  void reading.run(async () => {
    const path = await pickBackup();
    if (!path) return;
    chosen.value = undefined;
    const choices = { nodes: [], skills: true, settings: true };
    chosen.value = { path, plan: await manage({ type: "plan_import", path, choices }) };
  });
}

async function closeReview() {
  chosen.value = undefined;
  await nextTick();
  importButton.value?.focus();
}
</script>

<template>
  <ul class="panel list">
    <li class="row">
      <div class="grow">
        <h2>Export</h2>
        <p class="caption">Closed categories are in it too, and it is not encrypted.</p>
      </div>
      <button class="button small" @click="exportNow">
        <Download />{{ exporting.busy ? "Exporting…" : "Export…" }}
      </button>
    </li>
    <li v-if="exported"><WrittenFile :file="exported" role="status" /></li>
    <li class="row">
      <div class="grow">
        <h2>Import</h2>
        <p class="caption">Adds to what is here and overwrites nothing. You see the plan first.</p>
      </div>
      <button ref="import" class="button small" @click="chooseFile">
        <Upload />{{ reading.busy ? "Reading…" : "Import…" }}
      </button>
    </li>
  </ul>
  <ProblemNote :problem="exporting.problem" />
  <ProblemNote :problem="reading.problem" />
  <ImportReview v-if="chosen" v-bind="chosen" @close="closeReview" />
  <BackupSchedule />
  <HistorySection />
</template>
