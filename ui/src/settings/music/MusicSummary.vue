<script setup lang="ts">
import { computed } from "vue";
import CoreText from "../../common/components/CoreText.vue";
import { plural } from "../../common/format";
import type { MusicPlace } from "../../protocol";
import SkippedFiles from "../parts/SkippedFiles.vue";

const { place } = defineProps<{ place: MusicPlace | undefined }>();

const isRemote = computed(() => place?.origin !== "folder");
const skipped = computed(
  () => place?.skipped.map((file) => ({ ...file, path: file.path.slice(place.path.length + 1) })) ?? [],
);
</script>

<template>
  <template v-if="place">
    <p v-if="place.tracks" class="caption">
      {{ plural(place.tracks, "track") }} in {{ plural(place.albums, "album") }}
    </p>
    <p v-else-if="isRemote && !place.problem" class="caption">No music yet</p>
    <p v-if="place.problem && (place.tracks || isRemote)" class="caption" data-tone="warning">
      Unavailable. <CoreText :text="place.problem" />
    </p>
    <SkippedFiles :files="skipped" :more="place.more_skipped" how="skipped" />
  </template>
</template>
