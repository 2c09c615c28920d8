<script setup lang="ts">
// Covers what comes before it in its parent, and gives the focus back on leaving.

import { nextTick, onMounted, onUnmounted, useTemplateRef } from "vue";
import { tintFor } from "../../parts/art";
import PanelHeader from "../PanelHeader.vue";

defineProps<{ label: string; from: string }>();
defineEmits<{ back: [] }>();

const opener = document.activeElement;
const page = useTemplateRef("page");

onMounted(() => page.value?.focus());
onUnmounted(async () => {
  await nextTick();
  if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus({ preventScroll: true });
});
</script>

<template>
  <section
    ref="page"
    class="detail-page"
    tabindex="-1"
    :aria-label="label"
    :style="{ '--tint': tintFor(label) }"
    @keydown.esc.stop="$emit('back')"
  >
    <PanelHeader :back="`Back to ${from}`" :detail="from" @back="$emit('back')"><slot name="tools" /></PanelHeader>
    <slot />
  </section>
</template>

<style scoped>
.detail-page {
  position: absolute;
  inset: 0;
  display: flex;
  flex-direction: column;
  outline: none;
}

/* A real picture's colours are not known, so only a made-up one lends its own. */
.detail-page:has(.hero [data-art="missing"]) {
  background: linear-gradient(color-mix(in srgb, var(--tint) 26%, var(--side)), var(--side) 340px);
}
</style>
