<script setup lang="ts">
// Fills its parent with the item's picture, or with one made from its name.

import { computed, ref, watch } from "vue";
import type { MediaKind, MediaUse } from "../../protocol";
import { addressOf, markMissing } from "./addresses";
import { artFor } from "./art";

/** With `lettered`, a made-up picture bears the title and subtitle, as a poster does. */
const { title, kind, wanted } = defineProps<{
  title: string;
  kind: MediaKind;
  wanted?: MediaUse;
  subtitle?: string;
  lettered?: boolean;
}>();

const address = ref<string>();
const state = ref<"awaited" | "shown" | "missing">("awaited");
const art = computed(() => artFor(title, kind));

watch(
  () => JSON.stringify(wanted),
  async (key) => {
    address.value = undefined;
    state.value = wanted ? "awaited" : "missing";
    const found = wanted && (await addressOf(wanted));
    if (key !== JSON.stringify(wanted)) return;
    address.value = found;
    if (!found) state.value = "missing";
  },
  { immediate: true },
);

function fail() {
  state.value = "missing";
  if (wanted) markMissing(wanted);
}
</script>

<template>
  <span class="art" :data-art="state" aria-hidden="true">
    <template v-if="state === 'missing'">
      <svg :viewBox="art.viewBox" preserveAspectRatio="xMidYMid slice" :style="{ background: art.background }">
        <path v-for="({ path, fill }, index) in art.shapes" :key="index" :d="path" :style="{ fill }" />
      </svg>
      <span v-if="lettered" class="lettering" :class="{ long: title.length > 18 }">
        <bdi>{{ title }}</bdi>
        <small v-if="subtitle">{{ subtitle }}</small>
      </span>
    </template>
    <img v-else-if="address" :src="address" alt="" draggable="false" @load="state = 'shown'" @error="fail" />
  </span>
</template>

<style scoped>
.art {
  position: relative;
  display: block;
  width: 100%;
  height: 100%;
  overflow: hidden;
  border-radius: inherit;
  background: var(--hover);
  user-select: none;
}

svg,
img,
.lettering,
.art::after {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
}

/* Keeps a dark picture apart from a dark panel. */
.art::after {
  border: 1px solid light-dark(#0000000f, #ffffff12);
  border-radius: inherit;
  content: "";
}

img {
  object-fit: cover;
}

[data-art="awaited"] img {
  visibility: hidden;
}

.lettering {
  display: flex;
  flex-direction: column;
  justify-content: flex-end;
  container-type: inline-size;
  padding: 0 8% 10%;
  color: #fff;
  text-align: center;
}

bdi {
  display: -webkit-box;
  overflow: hidden;
  font-size: 12.5cqw;
  font-weight: 700;
  letter-spacing: 0.09em;
  line-height: 1.2;
  text-transform: uppercase;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}

.long bdi {
  font-size: 9.5cqw;
}

small {
  margin-top: 3cqw;
  color: #ffffffa8;
  font-size: 7cqw;
  letter-spacing: 0.3em;
  line-height: 1;
}
</style>
