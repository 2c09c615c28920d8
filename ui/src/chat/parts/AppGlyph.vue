<script setup lang="ts">
import { computed } from "vue";
import type { AppTile } from "../../protocol";
import { hueOf, monogram } from "./glyph";

const { app, size } = defineProps<{ app: AppTile; size: number }>();

const letters = computed(() => monogram(app.title));
const style = computed(() => ({
  "--hue": hueOf(app.id),
  "--size": `${size}px`,
  fontSize: `${size * (letters.value.length > 2 ? 0.3 : 0.37)}px`,
}));
</script>

<template>
  <span class="glyph" :class="{ resting: app.state === 'stopped' }" :style aria-hidden="true">{{ letters }}</span>
</template>

<style scoped>
.glyph {
  --strength: 52%;
  display: grid;
  flex: none;
  place-items: center;
  width: var(--size);
  height: var(--size);
  border-radius: 28%;
  background: linear-gradient(
    145deg,
    hsl(var(--hue) var(--strength) 52%),
    hsl(calc(var(--hue) + 24) var(--strength) 36%)
  );
  box-shadow: inset 0 1px #ffffff38;
  color: #fff;
  font-weight: 600;
  white-space: nowrap;
  user-select: none;
}

.resting {
  --strength: 3%;
}
</style>
