<script setup lang="ts">
import { RefreshCw } from "@lucide/vue";
import { computed } from "vue";
import LevelBar from "../../common/components/LevelBar.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { plural } from "../../common/format";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { ScanProgress } from "../../protocol";

const { scan, sought } = defineProps<{ scan: ScanProgress | null; sought: "music" | "documents" }>();

const scanning = createTask();
const stopping = createTask();

const percent = computed(() => (scan?.to_read ? Math.round((100 * scan.read) / scan.to_read) : 0));
const text = computed(() => {
  if (!scan) return "Music and documents are indexed as they change.";
  if (scan.to_read === null) return `Looking for ${sought}: ${plural(scan.found, "file")} so far`;
  return `Reading ${sought}: ${percent.value}% of ${plural(scan.to_read, "file")}`;
});
const problem = computed(() => (scanning.problem?.code === "cancelled" ? undefined : scanning.problem));

/** One button for both, so that it keeps the keyboard's focus. */
function toggle() {
  if (scan) void stopping.run(() => manage({ type: "cancel_scan" }));
  else void scanning.run(scanAll);
}

async function scanAll() {
  await manage({ type: "scan_music", node: null, reindex: false });
  await manage({ type: "scan_documents", node: null, reindex: false });
}
</script>

<template>
  <div class="row">
    <div class="grow state">
      <p class="caption">{{ text }}</p>
      <LevelBar v-if="scan" :percent label="Scan" role="progressbar" />
    </div>
    <button class="button small" @click="toggle"><RefreshCw v-if="!scan" />{{ scan ? "Stop" : "Scan now" }}</button>
  </div>
  <ProblemNote :problem="problem ?? stopping.problem" />
</template>

<style scoped>
.state {
  display: grid;
  gap: 6px;
}
</style>
