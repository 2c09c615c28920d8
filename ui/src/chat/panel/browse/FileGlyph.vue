<script setup lang="ts">
import { computed } from "vue";
import { hueOf } from "../../parts/glyph";

const { name } = defineProps<{ name: string }>();

const extension = computed(() => /\.([a-z\d]{1,4})$/i.exec(name)?.[1]?.toUpperCase() ?? "FILE");
</script>

<template>
  <svg viewBox="0 0 40 40" aria-hidden="true" :style="{ '--hue': hueOf(extension) }">
    <path class="sheet" d="M12 6h11l8 8v17a3 3 0 0 1-3 3H12a3 3 0 0 1-3-3V9a3 3 0 0 1 3-3z" />
    <path class="fold" d="M23 6l8 8h-6a2 2 0 0 1-2-2z" />
    <text x="20" y="28.5">{{ extension }}</text>
  </svg>
</template>

<style scoped>
svg {
  display: block;
  width: 100%;
  height: 100%;
  border-radius: inherit;
  background: hsl(var(--hue) 60% 55% / 15%);
}

.sheet {
  fill: hsl(var(--hue) 52% 46%);
}

.fold {
  fill: #ffffff66;
}

text {
  fill: #fff;
  font-size: 6.8px;
  font-weight: 700;
  text-anchor: middle;
}
</style>
