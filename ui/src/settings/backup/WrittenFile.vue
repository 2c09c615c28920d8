<script setup lang="ts">
import { FileCheck } from "@lucide/vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import { formatBytes, formatMoment } from "../../common/format";
import type { BackupFile } from "../../protocol";
import { describeCounts } from "./counts";

defineProps<{ file: BackupFile }>();
</script>

<template>
  <div class="stack">
    <div class="row file">
      <span class="emblem" data-tone="good"><FileCheck /></span>
      <div class="grow">
        <p>{{ formatMoment(file.made_at) }} · {{ describeCounts(file.holds) || "Settings only" }}</p>
        <p class="caption">{{ file.path }} · {{ formatBytes(file.size_bytes) }}</p>
      </div>
    </div>
    <CalloutBox v-for="remark in file.remarks" :key="remark" tone="warning">{{ remark }}</CalloutBox>
  </div>
</template>

<style scoped>
.file {
  gap: 12px;
}
</style>
