<script setup lang="ts">
import { LoaderCircle } from "@lucide/vue";
import { computed, onMounted, useTemplateRef } from "vue";
import LevelBar from "../../common/components/LevelBar.vue";
import { formatBytes, formatWholePercent } from "../../common/format";
import type { Installation, InstallStage } from "../../protocol";

const { installation, focus } = defineProps<{ installation: Installation | undefined; focus: boolean }>();
defineEmits<{ cancel: [] }>();

const DOING: Record<InstallStage, string> = { downloading: "Downloading", checking: "Checking", loading: "Loading" };

const title = computed(() => (installation ? `${DOING[installation.stage]} ${installation.model}` : "Starting"));
const percent = computed(() =>
  installation?.total_bytes ? (100 * installation.done_bytes) / installation.total_bytes : 0,
);
const cancel = useTemplateRef("cancel");

// The button that began it is gone, and the keyboard would otherwise lose its place.
onMounted(() => focus && cancel.value?.focus());
</script>

<template>
  <div class="panel row progress">
    <span class="emblem" data-tone="accent"><LoaderCircle class="spin" /></span>
    <div class="grow figures">
      <h3 role="status">{{ title }}</h3>
      <LevelBar v-if="installation?.total_bytes" role="progressbar" :percent :label="title" />
      <p class="caption numeric">
        <template v-if="installation?.total_bytes">
          {{ formatWholePercent(percent) }} of {{ formatBytes(installation.total_bytes) }} ·
        </template>
        It goes on if you close this window.
      </p>
    </div>
    <!-- It takes the place of Set up, so the second half of a double click lands here. -->
    <button ref="cancel" class="button" @click="$event.detail < 2 && $emit('cancel')">Cancel</button>
  </div>
</template>

<style scoped>
.progress {
  gap: 12px;
  padding: 12px 16px;
}

.figures {
  display: grid;
  gap: 5px;
}
</style>
