<script setup lang="ts">
import { Play } from "@lucide/vue";
import type { MenuItem } from "../../parts/menu";
import MenuButton from "./MenuButton.vue";

/** With `onPlay`, a button over the picture plays it without opening it. */
defineProps<{
  title: string;
  tabindex: number;
  round?: boolean;
  faded?: boolean;
  onPlay?: () => unknown;
  menu?: () => MenuItem[];
}>();
defineEmits<{ open: [] }>();
</script>

<template>
  <div class="tile" :class="{ round, faded }" :data-item="title" data-category="media">
    <button class="main" :tabindex @click="$emit('open')">
      <span class="picture"><slot name="art" /></span>
      <bdi class="truncate name" :title>{{ title }}</bdi>
      <span class="row caption line"><slot /></span>
      <span class="corner"><slot name="corner" /></span>
    </button>
    <button v-if="onPlay" class="play" :tabindex :aria-label="`Play ${title}`" @click="onPlay"><Play /></button>
    <span v-if="menu" class="more"><MenuButton :label="`More for ${title}`" :items="menu" :tabindex /></span>
  </div>
</template>

<style scoped>
.tile {
  position: relative;
}

.main {
  display: grid;
  grid-template: minmax(0, 1fr) 27px 19px / minmax(0, 1fr);
  align-items: end;
  width: 100%;
  height: 100%;
  outline: none;
}

.picture {
  height: 100%;
  border-radius: 12px;
  outline-offset: 2px;
}

.main:focus-visible .picture {
  outline: 2px solid var(--focus);
}

.tile:hover .name {
  color: var(--accent-text);
}

.faded .picture {
  opacity: 0.4;
}

.name {
  font-size: 13.5px;
  font-weight: 550;
}

.line {
  gap: 5px;
  font-size: 12px;
}

.round .picture {
  border-radius: 50%;
}

.round .main,
.round .line {
  justify-content: center;
  text-align: center;
}

.corner {
  position: absolute;
  top: 7px;
  right: 7px;
  left: 7px;
  display: flex;
}

.play {
  position: absolute;
  right: 8px;
  bottom: 54px;
  display: grid;
  place-items: center;
  width: 38px;
  height: 38px;
  border-radius: 50%;
  background: var(--accent);
  box-shadow: 0 2px 8px #00000066;
  color: var(--on-accent);
  opacity: 0;
}

.play:hover {
  background: var(--accent-hover);
}

.play .lucide {
  fill: currentColor;
}

.more {
  position: absolute;
  top: 6px;
  right: 6px;
  display: flex;
  border-radius: 9px;
  background: var(--raised);
  opacity: 0;
}

.tile:hover :is(.play, .more),
.tile:has(:focus-visible) :is(.play, .more) {
  opacity: 1;
}
</style>
