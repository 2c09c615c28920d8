<script setup lang="ts">
import { Cpu, Download, Trash2 } from "@lucide/vue";
import { computed } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { formatBytes } from "../../common/format";
import type { Badge, CatalogModel } from "../../protocol";

const { model } = defineProps<{ model: CatalogModel; disabled: boolean; primary: boolean }>();
defineEmits<{ install: []; delete: [] }>();

const badge = computed((): Badge | undefined => {
  if (model.installed) return { text: "Installed", tone: "good" };
  if (model.recommended) return { text: "Recommended", tone: "good" };
  if (model.fit === "slow") return { text: "Slow here", tone: "warning" };
  return model.fit === "too_large" ? { text: "Too large", tone: "bad" } : undefined;
});
const isPartial = computed(() => model.downloaded_bytes > 0 && model.downloaded_bytes < model.size_bytes);
</script>

<template>
  <li class="row">
    <span class="emblem" :data-tone="model.installed ? 'good' : 'neutral'"><Cpu /></span>
    <div class="grow">
      <div class="row wrap">
        <h3>{{ model.title }}</h3>
        <StatusBadge v-if="badge" :badge />
      </div>
      <p class="caption">
        <template v-if="isPartial">{{ formatBytes(model.downloaded_bytes) }} of </template>
        {{ formatBytes(model.size_bytes) }} · needs {{ model.ram_gb }} GB of memory · {{ model.licence }}
      </p>
    </div>
    <IconButton
      v-if="model.downloaded_bytes"
      :icon="Trash2"
      :label="`Delete the download of ${model.title}`"
      @click="$emit('delete')"
    />
    <button
      v-if="!model.installed"
      class="button"
      :class="{ primary }"
      :disabled
      :aria-label="`${isPartial ? 'Resume' : 'Set up'} ${model.title}`"
      @click="$emit('install')"
    >
      <Download />{{ isPartial ? "Resume" : "Set up" }}
    </button>
  </li>
</template>
