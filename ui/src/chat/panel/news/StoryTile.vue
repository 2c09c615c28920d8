<script setup lang="ts">
import type { Item } from "../../../protocol";
import ArtTile from "../../parts/ArtTile.vue";
import { siteOf } from "./site";

defineProps<{ story: Item }>();
</script>

<template>
  <button class="panel">
    <span class="picture"><ArtTile :title="story.title" kind="song" /></span>
    <span class="words">
      <span class="truncate site">{{ siteOf(story) }}</span>
      <strong dir="auto">{{ story.title }}</strong>
      <span class="caption summary" dir="auto">{{ story.detail }}</span>
    </span>
  </button>
</template>

<style scoped>
button {
  display: grid;
  grid-template: 100% / 84px minmax(0, 1fr);
  gap: 14px;
  padding: 10px 14px 10px 10px;
}

button:hover {
  background: var(--hover);
}

.picture {
  border-radius: 10px;
}

.words {
  display: grid;
  align-content: center;
  gap: 3px;
  line-height: 1.35;
}

.site {
  color: var(--accent-text);
  font-size: 11.5px;
  font-weight: 500;
}

strong,
.summary {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
</style>
