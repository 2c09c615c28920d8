<script setup lang="ts">
import { computed } from "vue";
import type { AppTile } from "../../protocol";
import { hueOf, monogram } from "./glyph";

const { app, size } = defineProps<{ app: AppTile; size: number }>();

const style = computed(() => ({ "--hue": hueOf(app.id), "--size": `${size}px` }));
</script>

<template>
  <span class="glyph" :class="{ resting: app.state === 'stopped' }" :style aria-hidden="true">{{
    monogram(app.title)
  }}</span>
</template>

<style scoped>
.glyph {
  --strength: 58%;
  display: grid;
  flex: none;
  place-items: center;
  width: var(--size);
  height: var(--size);
  border-radius: 28%;
  background:
    radial-gradient(circle at 100% 110%, #00000024 52%, transparent 54%),
    linear-gradient(145deg, hsl(var(--hue) var(--strength) 52%), hsl(calc(var(--hue) + 24) var(--strength) 36%));
  color: #fff;
  font-size: calc(var(--size) * 0.38);
  font-weight: 650;
  letter-spacing: -0.02em;
  white-space: nowrap;
  user-select: none;
}

.resting {
  --strength: 10%;
}
</style>
