<script setup lang="ts">
import { computed } from "vue";
import { plural } from "../../common/format";
import type { MusicPlace } from "../../protocol";

const { place } = defineProps<{ place: MusicPlace | undefined }>();

const isRemote = computed(() => place?.origin !== "folder");
const skippedCount = computed(() => (place ? place.skipped.length + place.more_skipped : 0));
</script>

<template>
  <template v-if="place">
    <p v-if="place.tracks" class="caption">
      {{ plural(place.tracks, "track") }} in {{ plural(place.albums, "album") }}
    </p>
    <p v-else-if="isRemote && !place.problem" class="caption">No music yet</p>
    <p v-if="place.problem && (place.tracks || isRemote)" class="caption away" data-tone="warning">
      Unavailable. {{ place.problem }}
    </p>
    <details v-if="skippedCount" class="caption">
      <summary>{{ plural(skippedCount, "file") }} skipped</summary>
      <ul tabindex="0" aria-label="Skipped files">
        <li v-for="{ path, reason } in place.skipped" :key="path">
          <span class="name">{{ path.slice(place.path.length + 1) }}</span> · {{ reason }}
        </li>
        <li v-if="place.more_skipped">and {{ place.more_skipped }} more</li>
      </ul>
    </details>
  </template>
</template>

<style scoped>
.away {
  color: var(--tone-text);
}

summary {
  width: fit-content;
  cursor: pointer;
}

ul {
  max-height: 160px;
  margin-top: 4px;
  padding: 0 0 0 14px;
  overflow-y: auto;
  overflow-wrap: anywhere;
  list-style: none;
}

.name {
  color: var(--text);
}
</style>
