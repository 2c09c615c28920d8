<script setup lang="ts">
import { LoaderCircle } from "@lucide/vue";
import { computed, onMounted, useTemplateRef } from "vue";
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
      <progress v-if="installation?.total_bytes" max="100" :value="percent" :aria-label="title" />
      <p class="caption numeric">
        <template v-if="installation?.total_bytes">
          {{ formatWholePercent(percent) }} of {{ formatBytes(installation.total_bytes) }} ·
        </template>
        It goes on if you close this window.
      </p>
    </div>
    <button ref="cancel" class="button" @click="$emit('cancel')">Cancel</button>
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

progress {
  width: 100%;
  height: 5px;
  overflow: hidden;
  border-radius: 3px;
  appearance: none;
}

progress::-webkit-progress-bar {
  background: var(--selected);
}

progress::-webkit-progress-value {
  background: var(--accent);
}
</style>
