<script setup lang="ts">
import { AudioLines } from "@lucide/vue";
import type { MenuItem } from "../../parts/menu";
import MenuButton from "./MenuButton.vue";

defineProps<{
  title: string;
  tabindex: number;
  figure?: string;
  current?: boolean;
  faded?: boolean;
  menu?: () => MenuItem[];
}>();
defineEmits<{ open: [] }>();
</script>

<template>
  <div
    class="row media-row"
    :class="{ faded }"
    :data-item="title"
    data-category="media"
    :aria-current="current || undefined"
  >
    <button class="row grow main" :tabindex @click="$emit('open')">
      <span class="picture"><slot name="art" /></span>
      <span class="grow words">
        <bdi class="truncate name" :title>{{ title }}</bdi>
        <span v-if="$slots.default" class="row caption line"><slot /></span>
        <slot name="below" />
      </span>
      <slot name="badge" />
      <AudioLines v-if="current" role="img" aria-label="In the player" />
      <span v-if="figure" class="caption numeric figure">{{ figure }}</span>
    </button>
    <slot name="action" />
    <MenuButton v-if="menu" :label="`More for ${title}`" :items="menu" :tabindex />
  </div>
</template>

<style scoped>
.media-row {
  gap: 2px;
  margin-left: -4px;
  padding-right: 4px;
  border-radius: 12px;
}

.media-row:hover {
  background: var(--hover);
}

.main {
  gap: 12px;
  height: 100%;
  padding: 7px 6px;
  border-radius: 12px;
  outline-offset: -2px;
}

.picture {
  display: grid;
  flex: none;
  place-items: center;
  width: var(--picture, 40px);
  height: var(--picture, 40px);
  border-radius: 20%;
}

.faded .picture {
  opacity: 0.4;
}

.faded .name {
  color: var(--text-faint);
}

.words {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  line-height: 1.4;
}

.name {
  justify-self: start;
  max-width: 100%;
  font-size: 13.5px;
  font-weight: 500;
}

.line {
  gap: 5px;
  font-size: 12px;
}

.figure {
  flex: none;
  font-size: 12px;
}

[aria-current] .name,
.main > .lucide {
  color: var(--accent-text);
}
</style>
