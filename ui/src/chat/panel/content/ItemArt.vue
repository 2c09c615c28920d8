<script setup lang="ts">
import { computed } from "vue";
import type { ContentItem, MediaUse } from "../../../protocol";
import ArtTile from "../../parts/ArtTile.vue";
import FileGlyph from "../browse/FileGlyph.vue";

const { item } = defineProps<{ item: ContentItem; large?: boolean }>();

const wanted = computed((): MediaUse | undefined => {
  if (item.artwork) return { use: "artwork", artwork: item.artwork };
  return item.album === null ? undefined : { use: "cover", album: item.album };
});
</script>

<template>
  <FileGlyph v-if="item.kind === 'file'" :name="item.file_name" />
  <!-- A show's episodes share one picture. -->
  <ArtTile
    v-else
    :title="(item.kind === 'podcast' && item.collection) || item.title"
    :kind="item.kind"
    :wanted
    :subtitle="item.year?.toString()"
    :lettered="large && item.kind === 'film'"
  />
</template>
