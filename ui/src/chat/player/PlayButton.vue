<script setup lang="ts">
import { LoaderCircle, Pause, Play } from "@lucide/vue";
import type { Deck } from "./deck";

defineProps<{ deck: Deck }>();
</script>

<template>
  <button :aria-label="deck.playing ? 'Pause' : 'Play'" :title="deck.playing ? 'Pause' : 'Play'" @click="deck.toggle">
    <LoaderCircle v-if="deck.playing && deck.waiting" class="spin" />
    <component :is="deck.playing ? Pause : Play" v-else fill="currentColor" />
  </button>
</template>

<style scoped>
button {
  display: grid;
  flex: none;
  place-items: center;
  width: 34px;
  height: 34px;
  border-radius: 50%;
  background: var(--accent);
  color: var(--on-accent);
}

button:hover {
  background: var(--accent-hover);
}
</style>
